// What the coordinator and the workers agree on.
import { Redis } from "ioredis";
import manifest from "../../package.json" with { type: "json" };
import { InputError, messageOf } from "../core/errors.ts";
import type { Monitor } from "../core/monitor.ts";

/** Workers of another version might extract other values, so each version has its own queue. */
export const QUEUE = `sitefuse-${manifest.version}`;

/** Starts the reason of a job that took its thread down. */
export const CRASHED = "crashed: ";

const RECONNECT_MS = 500;

/** A client that fails if Redis is not there at first, and from then on waits for it whenever it goes away. */
export async function connect(url: string, { onWarning }: Monitor): Promise<Redis> {
  if (!/^rediss?:\/\//.test(url) || !URL.canParse(url)) {
    throw new InputError("--redis: expected an address such as redis://localhost:6379");
  }
  // The host alone, since the address may hold a password.
  const { host } = new URL(url);
  const client = new Redis(url, { lazyConnect: true, maxRetriesPerRequest: null, retryStrategy: () => RECONNECT_MS });
  let fault: unknown;
  client.on("error", (error) => {
    fault = error;
  });
  try {
    await client.connect();
  } catch (error) {
    client.disconnect();
    throw new Error(`cannot reach Redis at ${host}: ${messageOf(fault ?? error)}`);
  }
  const warnWhenLost = (): void => {
    client.once("reconnecting", () => onWarning?.(`lost the connection to Redis at ${host}; waiting for it`));
  };
  warnWhenLost();
  return client.on("ready", warnWhenLost);
}
