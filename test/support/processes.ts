// Processes that a test starts, watches and ends.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { entry } from "./command.ts";

export interface Started {
  child: ChildProcess;
  /** Standard output and error so far. */
  output: () => string;
  /** The exit status; null after a signal. */
  exited: Promise<number | null>;
  /** Kills it, and waits until it is gone. */
  kill: () => Promise<unknown>;
}

/** Starts a program that is killed when the test ends. */
export function start(
  program: string,
  args: string[],
  options: { env?: NodeJS.ProcessEnv; cwd?: string } = {},
): Started {
  const child = spawn(program, args, { ...options, stdio: ["ignore", "pipe", "pipe"] });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (data) => (output += data));
  const exited = once(child, "close").then(([status]) => status);
  const kill = (): Promise<unknown> => {
    child.kill("SIGKILL");
    return exited;
  };
  onTestFinished(async () => void (await kill()));
  return { child, output: () => output, exited, kill };
}

export function startSitefuse(args: string[], env?: NodeJS.ProcessEnv): Started {
  return start(process.execPath, [entry, ...args], { env });
}

export function until<T>(holds: () => T | Promise<T>): Promise<unknown> {
  return vi.waitUntil(holds, { timeout: 120_000, interval: 10 });
}

/** Different ports, each free on the loopback interface. */
export async function freePorts(count: number): Promise<number[]> {
  const servers = Array.from({ length: count }, () => createServer().listen(0, "127.0.0.1"));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return ports;
}

export async function startRedis(program: string, port: number, folder: string, persistent = false): Promise<Started> {
  const persistence = ["--appendonly", persistent ? "yes" : "no", "--appendfsync", "always", "--save", ""];
  const server = start(program, ["--bind", "127.0.0.1", "--port", String(port), "--dir", folder, ...persistence]);
  await until(() => server.output().includes("Ready to accept connections"));
  return server;
}

/** The CSV and JSON files of an output folder, which must not depend on where the work ran. */
export function resultsIn(out: string): Record<string, string> {
  const names = readdirSync(out, { recursive: true, encoding: "utf8" }).filter((name) =>
    /^[^.].*\.(csv|json)$/.test(name),
  );
  return Object.fromEntries(names.sort().map((name) => [name, readFileSync(join(out, name), "utf8")]));
}
