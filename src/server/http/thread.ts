import { messageOf } from "../../core/errors.ts";
import { openPool } from "../../runtime/pool.ts";
import type { Places } from "../places.ts";
import { isLast, type Reply } from "../protocol.ts";
import { CANCEL_GRACE_MS } from "../tuning.ts";
import type * as entry from "../workbench-thread.ts";

/** Runs one operation at a time, so that two corrections cannot both start from the same output. */
export interface Thread {
  /** Returns a function that cancels the call, and no other. */
  call(operation: string, input: unknown, onReply: (reply: Reply) => void): () => void;
  stop(): Promise<void>;
}

/** The thread holds nothing but caches, so one that does not heed a cancel is replaced. */
export async function startThread(places: Places): Promise<Thread> {
  const pool = await openPool<typeof entry>("workbench", 1);
  const call: Thread["call"] = (operation, input, onReply) => {
    const { port1: replies, port2: port } = new MessageChannel();
    const overdue = new AbortController();
    const pass = (reply: Reply): void => {
      if (isLast(reply)) replies.close();
      onReply(reply);
    };
    replies.on("message", pass);
    pool
      .run("answer", { operation, input, places, port }, { signal: overdue.signal, transferList: [port] })
      .catch((error) => pass({ error: overdue.signal.aborted ? "The work was cancelled." : messageOf(error) }));
    return () => {
      replies.postMessage("cancel");
      setTimeout(() => overdue.abort(), CANCEL_GRACE_MS).unref();
    };
  };
  return { call, stop: pool.close };
}
