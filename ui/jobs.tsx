// Long work: one job at a time, with its progress, a way to cancel it, and word of how it ended.
import { createContext, type ReactNode, use, useCallback, useEffect, useMemo, useState } from "react";
import { messageOf } from "../src/core/errors.ts";
import type { Progress } from "../src/core/monitor.ts";
import { call, type Input, type Operation, type Output } from "./api.ts";
import { Dialog } from "./parts/dialog.tsx";
import { Icon } from "./parts/icon.tsx";
import { Problem } from "./parts/notes.tsx";

interface Jobs {
  /** Gives undefined if the job failed or was cancelled, which the user has then been told. */
  perform: <K extends Operation>(title: string, operation: K, input: Input<K>) => Promise<Output<K> | undefined>;
  notify: (message: string) => void;
}

interface Job {
  title: string;
  cancel: () => void;
  progress?: Progress;
  error?: string;
}

const NOTICE_MS = 6000;
const JobsContext = createContext<Jobs>({ perform: async () => undefined, notify: () => {} });

export function useJobs(): Jobs {
  return use(JobsContext);
}

export function JobsProvider({ children }: { children: ReactNode }): ReactNode {
  const [job, setJob] = useState<Job>();
  const [notice, notify] = useState("");
  useEffect(() => {
    const timer = notice ? setTimeout(() => notify(""), NOTICE_MS) : undefined;
    return () => clearTimeout(timer);
  }, [notice]);

  const perform = useCallback(
    async <K extends Operation>(title: string, operation: K, input: Input<K>): Promise<Output<K> | undefined> => {
      const controller = new AbortController();
      const started = { title, cancel: () => controller.abort() };
      const onProgress = (progress: Progress): void => setJob({ ...started, progress });
      setJob(started);
      try {
        const result = await call("work", operation, input, {
          signal: controller.signal,
          onProgress,
          onWarning: notify,
        });
        setJob(undefined);
        return result;
      } catch (error) {
        if (controller.signal.aborted) notify("Cancelled.");
        setJob(
          controller.signal.aborted ? undefined : { title, error: messageOf(error), cancel: () => setJob(undefined) },
        );
        return undefined;
      }
    },
    [],
  );

  return (
    <JobsContext value={useMemo(() => ({ perform, notify }), [perform])}>
      {children}
      {job && <JobDialog {...job} />}
      <div className="notice" role="status">
        {notice && (
          <p>
            <Icon name="info" /> {notice}
          </p>
        )}
      </div>
    </JobsContext>
  );
}

function JobDialog({ title, progress, error, cancel }: Job): ReactNode {
  const { stage = "working", done = 0, total } = progress ?? {};
  return (
    <Dialog title={error ? "That did not work" : title} onClose={cancel} className={error ? "" : "patient"}>
      {error ? (
        <Problem>{error}</Problem>
      ) : (
        <label className="progress">
          <span>{stage}</span>
          <span>{total ? `${done.toLocaleString("en")} of ${total.toLocaleString("en")}` : done || ""}</span>
          <progress value={total ? done : undefined} max={total} />
        </label>
      )}
      <div className="actions">
        <button type="button" onClick={cancel}>
          {error ? "Close" : "Cancel"}
        </button>
      </div>
    </Dialog>
  );
}
