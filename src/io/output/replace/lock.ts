// Lets one command at a time work on a folder. Each that wants to leaves a ticket, and goes on if it sees no other.
import { createHash, randomUUID } from "node:crypto";
import {
  closeSync,
  existsSync,
  fstatSync,
  futimesSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeSync,
} from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Monitor } from "../../../core/monitor.ts";

const RETRY_MS = 200;
const RENEW_MS = 30_000;
/** Whether another machine's process lives shows only in its ticket's age. Long steps of work delay a renewal. */
const EXPIRY_MS = 20 * 60_000;
const HOST = createHash("sha256").update(hostname()).digest("hex").slice(0, 8);

export interface Lock {
  /** False if the ticket expired, as while the machine slept, and another command went ahead. */
  isHeld(): boolean;
  release(): void;
}

/** Waits until `folder` holds no other ticket. `name` is what is said to be waited for. */
export async function lock(folder: string, name: string, { signal, onWarning }: Monitor): Promise<Lock> {
  for (let tries = 1; ; tries++) {
    signal?.throwIfAborted();
    const own = `lock-${HOST}-${process.pid}-${randomUUID()}`;
    const ticket = leaveTicket(folder, own);
    if (!ticket) continue;
    const others = readdirSync(folder).filter((other) => other.startsWith("lock-") && other !== own);
    const holder = others.find((other) => isLive(folder, other));
    if (!holder) {
      for (const other of others) rmSync(join(folder, other), { force: true });
      return ticket;
    }
    ticket.release();
    if (tries === 5) onWarning?.(`waiting for another sitefuse (process ${holder.split("-")[2]}) to finish ${name}`);
    await sleep(RETRY_MS * (0.5 + Math.random()));
  }
}

/** Undefined if the last holder removed the folder just then. */
function leaveTicket(folder: string, name: string): Lock | undefined {
  const path = join(folder, name);
  mkdirSync(folder, { recursive: true });
  let descriptor: number;
  try {
    descriptor = openSync(path, "wx");
  } catch (error) {
    if (codeOf(error) === "ENOENT") return undefined;
    throw error;
  }
  writeSync(descriptor, String(descriptor));
  const renewal = setInterval(() => futimesSync(descriptor, new Date(), new Date()), RENEW_MS).unref();
  return {
    isHeld: () => existsSync(path),
    release() {
      clearInterval(renewal);
      closeSync(descriptor);
      rmSync(path, { force: true });
    },
  };
}

function isLive(folder: string, ticket: string): boolean {
  const [, host, pid] = ticket.split("-");
  const path = join(folder, ticket);
  try {
    const { mtimeMs, ino } = statSync(path);
    if (Date.now() - mtimeMs > EXPIRY_MS) return false;
    if (host !== HOST) return true;
    if (Number(pid) !== process.pid) return process.kill(Number(pid), 0);
    // A thread that was ended, or an earlier process with our number, no longer has its ticket open.
    return fstatSync(Number(readFileSync(path, "utf8"))).ino === ino;
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}

function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException).code;
}
