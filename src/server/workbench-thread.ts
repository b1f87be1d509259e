import { type MessagePort, receiveMessageOnPort } from "node:worker_threads";
import { messageOf } from "../core/errors.ts";
import type { Progress } from "../core/monitor.ts";
import { inScreenWords } from "./messages.ts";
import { operations } from "./operations.ts";
import type { Places } from "./places.ts";
import { type Context, type Reply, WouldReplace } from "./protocol.ts";
import { PROGRESS_EVERY_MS } from "./tuning.ts";

interface Call {
  operation: string;
  input: unknown;
  places: Places;
  /** Replies go out through it, and any message that comes in cancels the call. */
  port: MessagePort;
}

export async function answer({ operation: name, input, places, port }: Call): Promise<void> {
  const send = (reply: Reply): void => port.postMessage(reply);
  const cancelled = new AbortController();
  const { signal } = cancelled;
  if (receiveMessageOnPort(port)) cancelled.abort();
  port.on("message", () => cancelled.abort());
  let sent = { stage: "", at: 0 };
  const onProgress = (progress: Progress): void => {
    if (progress.stage === sent.stage && Date.now() - sent.at < PROGRESS_EVERY_MS) return;
    sent = { stage: progress.stage, at: Date.now() };
    send({ progress });
  };
  try {
    signal.throwIfAborted();
    if (!Object.hasOwn(operations, name)) throw new Error(`there is no operation "${name}"`);
    const operation = operations[name as keyof typeof operations] as (input: unknown, context: Context) => unknown;
    const onWarning = (warning: string): void => send({ warning: inScreenWords(warning, places) });
    const monitor = { signal, onProgress, onWarning };
    send({ result: (await operation(input, { places, monitor })) ?? null });
  } catch (error) {
    send({
      error: inScreenWords(messageOf(error), places),
      ...(error instanceof WouldReplace && { canReplace: true }),
    });
  }
}

export default answer;
