import { useEffect, useState } from "react";
import { messageOf } from "../src/core/errors.ts";
import type { Monitor } from "../src/core/monitor.ts";
import type { Operations } from "../src/server/operations.ts";
import type { Failure, Reply } from "../src/server/protocol.ts";

export type Operation = keyof Operations;
export type Input<K extends Operation> = Parameters<Operations[K]>[0];
export type Output<K extends Operation> = Awaited<ReturnType<Operations[K]>>;
type Thread = "view" | "work";

/** The server's own answer that the work was not done. */
export class Refused extends Error {
  readonly canReplace: boolean;

  constructor({ error, canReplace = false }: Failure) {
    super(error);
    this.canReplace = canReplace;
  }
}

export async function post(path: string, body?: BodyInit): Promise<Response> {
  const response = await fetch(path, { method: "POST", body }).catch(() => {
    throw new Error("The workbench does not answer. Is `sitefuse ui` still running?");
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

export async function answerTo<T>(path: string, input: unknown, monitor: Monitor = {}): Promise<T> {
  const response = await post(path, JSON.stringify(input));
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
    const lines = chunk.value.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    for (const reply of lines.map((line): Reply<T> => JSON.parse(line))) {
      if ("result" in reply) return reply.result;
      if ("error" in reply) throw new Refused(reply);
      if ("progress" in reply) monitor.onProgress?.(reply.progress);
      else monitor.onWarning?.(reply.warning);
    }
  }
  throw new Error("The workbench stopped before it had answered.");
}

/** Returns the path under which the server keeps the file. */
export async function upload(file: File): Promise<string> {
  return (await (await post(`upload?name=${encodeURIComponent(file.name)}`, file)).json()).path;
}

export function download(path: string): void {
  Object.assign(document.createElement("a"), {
    href: `download?path=${encodeURIComponent(path)}`,
    download: "",
  }).click();
}

export interface Answer<T> {
  /** The latest answer, which stays while the next one is on its way or has failed. */
  data?: T;
  error?: string;
  isStale: boolean;
}

/** Asks again whenever the input or the version changes, and not at all without an input. */
export function useQuery<K extends Operation>(
  operation: K,
  input: Input<K> | undefined,
  { version, thread = "view" }: { version?: unknown; thread?: Thread } = {},
): Answer<Output<K>> {
  const key = input && JSON.stringify([input, version]);
  const [answer, setAnswer] = useState<{ key?: string; data?: Output<K>; error?: string }>({});
  useEffect(() => {
    if (!key) return;
    let isWanted = true;
    answerTo<Output<K>>(`${thread}/${operation}`, JSON.parse(key)[0]).then(
      (data) => isWanted && setAnswer({ key, data }),
      (error) => isWanted && setAnswer(({ data }) => ({ key, data, error: messageOf(error) })),
    );
    return () => {
      isWanted = false;
    };
  }, [operation, thread, key]);
  return { data: answer.data, error: answer.key === key ? answer.error : undefined, isStale: answer.key !== key };
}

/** The value once it has stopped changing, as when typing pauses. */
export function useSettled<T>(value: T, delayMs = 200): T {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), delayMs);
    return () => clearTimeout(timer);
  }, [value, delayMs]);
  return settled;
}
