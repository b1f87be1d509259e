// What the coordinator and the workers agree on.
import { isIP } from "node:net";
import { Redis } from "ioredis";
import manifest from "../../package.json" with { type: "json" };
import { InputError, messageOf } from "../core/errors.ts";
import type { Monitor } from "../core/monitor.ts";

/** Workers of another version might extract other values, so each version has its own queue. */
export const QUEUE = `sitefuse-${manifest.version}`;

/** Starts the reason of a job that took its thread down. */
export const CRASHED = "crashed: ";

/** A key that every worker keeps alive. Unlike `CLIENT LIST`, it belongs to one database and needs no rights. */
export const HEARTBEAT = `bull:${QUEUE}:heartbeat`;

/** BullMQ reads the version from `INFO`, which a user without `@dangerous` may not run. */
export const QUEUE_OPTIONS = { skipVersionCheck: true };

/** From 50 ms up to half a second. */
const reconnectMs = (tries: number): number => Math.min(50 * tries, 500);

/** To ioredis: connect again, and then send the command again. */
const RESEND = 2;

/** A client that fails if Redis is not there at first, and from then on waits for it whenever it goes away. */
export async function connect(url: string, { onWarning }: Monitor): Promise<Redis> {
  if (!/^rediss?:\/\//.test(url) || !URL.canParse(url)) {
    throw new InputError("--redis: expected an address such as redis://localhost:6379");
  }
  // The host alone, since the address may hold a password.
  const { host, hostname, protocol } = new URL(url);
  const servername = isIP(hostname.replace(/^\[|\]$/g, "")) ? undefined : hostname;
  // Not `lazyConnect`: a worker's second connection would inherit it, and BullMQ never uses a lazy connection again
  // once its first handshake has been cut off. The worker would then stay alive, and take no job.
  const client = new Redis(url, {
    ...(protocol === "rediss:" && { tls: { servername } }),
    maxRetriesPerRequest: null,
    retryStrategy: reconnectMs,
    // That check needs `INFO` too. A server that is still reading its data says so to any command.
    enableReadyCheck: false,
    reconnectOnError: ({ message }) => message.startsWith("LOADING") && RESEND,
  });
  try {
    await new Promise((resolve, reject) => {
      client.once("ready", resolve).on("error", reject);
      client.once("close", () => reject(new Error("it closed the connection")));
    });
  } catch (error) {
    client.disconnect();
    const cause = error instanceof AggregateError ? error.errors[0] : error;
    throw new Error(`cannot reach Redis at ${host}: ${messageOf(cause)}`);
  }
  const warnWhenLost = (): void => {
    client.once("reconnecting", () => onWarning?.(`lost the connection to Redis at ${host}; waiting for it`));
  };
  warnWhenLost();
  return client.on("ready", warnWhenLost);
}
