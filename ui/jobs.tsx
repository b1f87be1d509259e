// Long work: one job at a time, with its progress, a way to cancel it, and word of how it ended.
import { createContext, type ReactNode, use, useCallback, useEffect, useMemo, useState } from "react";
import { messageOf } from "../src/core/errors.ts";
import { isObject } from "../src/core/json.ts";
import type { Progress } from "../src/core/monitor.ts";
import { answerTo, type Input, type Operation, type Output, post, Refused } from "./api.ts";
import { keep, kept } from "./kept.ts";
import { Dialog } from "./parts/dialog.tsx";
import { Icon, IconButton } from "./parts/icon.tsx";
import { Problem } from "./parts/notes.tsx";
import { goToNewRun } from "./route.ts";

interface Jobs {
  /** Gives undefined if the job failed or was cancelled, which the user has then been told. */
  perform: <K extends Operation>(title: string, operation: K, input: Input<K>) => Promise<Output<K> | undefined>;
  notify: (message: string) => void;
  /** How many have ended. Any of them may have changed a folder. */
  ended: number;
}

interface Job {
  title: string;
  cancel: () => void;
  warnings: string[];
  progress?: Progress;
  error?: string;
  /** Starts it again, over the results that were in its way. */
  replace?: () => void;
}

interface Ticket {
  id: string;
  title: string;
}

const NOTICE_MS = 12_000;
const WARNINGS_SHOWN = 5;
const UNDER_WAY = "job";
/** The repair screen asks for these again by itself when it is reloaded. */
const REPEATED: Operation[] = ["openTable", "proposeFields", "analyse"];
const JobsContext = createContext<Jobs>({ perform: async () => undefined, notify: () => {}, ended: 0 });

export function useJobs(): Jobs {
  return use(JobsContext);
}

export function JobsProvider({ children }: { children: ReactNode }): ReactNode {
  const [job, setJob] = useState<Job>();
  const [notice, notify] = useState("");
  const [ended, setEnded] = useState(0);
  useEffect(() => {
    const timer = notice ? setTimeout(() => notify(""), NOTICE_MS) : undefined;
    return () => clearTimeout(timer);
  }, [notice]);

  /** A cancel may come too late, so the answer is awaited even then. */
  const follow = useCallback(
    async <T,>({ id, title }: Ticket, way: string, input?: object): Promise<T | "replace" | undefined> => {
      let isCancelled = false;
      let state: Job = {
        title,
        warnings: [],
        cancel: () => {
          isCancelled = true;
          show({ title: "Cancelling" });
          post(`jobs/${id}/cancel`).catch(() => {});
        },
      };
      const show = (change: Partial<Job>): void => {
        state = { ...state, ...change };
        setJob(state);
      };
      show({});
      try {
        const result = await answerTo<T>(`jobs/${id}/${way}`, input, {
          onProgress: (progress) => show({ progress }),
          onWarning: (warning) => show({ warnings: [...state.warnings, warning] }),
        });
        setJob(undefined);
        if (isObject(result) && typeof result.message === "string")
          notify([result.message, ...state.warnings.slice(0, 1)].join(" Warning: "));
        if (isObject(result) && typeof result.opens === "string") goToNewRun(result.opens);
        return result;
      } catch (error) {
        const canReplace = error instanceof Refused && error.canReplace && input !== undefined;
        notify(isCancelled ? "Cancelled." : "");
        if (isCancelled) return void setJob(undefined);
        return new Promise((resolve) => {
          const close = (choice?: "replace") => (): void => {
            setJob(undefined);
            resolve(choice);
          };
          show({ error: messageOf(error), cancel: close(), replace: canReplace ? close("replace") : undefined });
        });
      } finally {
        // Leaving the page fails the request too, and the next page has to find the job.
        if (!isLeaving) keep(UNDER_WAY, undefined);
        setEnded((n) => n + 1);
      }
    },
    [],
  );

  const perform = useCallback(
    async <K extends Operation>(title: string, operation: K, input: Input<K>): Promise<Output<K> | undefined> => {
      const ticket = { id: crypto.randomUUID(), title };
      if (!REPEATED.includes(operation)) keep(UNDER_WAY, ticket);
      const result = await follow<Output<K>>(ticket, `start/${operation}`, input);
      return result === "replace" ? perform(title, operation, { ...input, replace: true }) : result;
    },
    [follow],
  );
  useEffect(() => {
    const ticket = kept<Ticket>(UNDER_WAY);
    if (ticket) follow(ticket, "follow");
  }, [follow]);

  return (
    <JobsContext value={useMemo(() => ({ perform, notify, ended }), [perform, ended])}>
      {children}
      {job && <JobDialog key={job.error} {...job} />}
      <div className="notice" role="status">
        {notice && (
          <p>
            <Icon name="info" /> <span>{notice}</span>
            <IconButton icon="close" label="Dismiss" onClick={() => notify("")} />
          </p>
        )}
      </div>
    </JobsContext>
  );
}

let isLeaving = false;
addEventListener("beforeunload", () => {
  isLeaving = true;
  // A download fires this too, and the page stays.
  setTimeout(() => (isLeaving = false), 2000);
});

function JobDialog({ title, progress, warnings, error, cancel, replace }: Job): ReactNode {
  const { stage = "working", done = 0, total } = progress ?? {};
  const heading = replace ? "Replace earlier results?" : error ? "That did not work" : title;
  return (
    <Dialog title={heading} onClose={cancel} className={error ? "" : "patient"}>
      {error ? (
        <Problem>{[error, ...warnings.slice(-WARNINGS_SHOWN)].join("\n")}</Problem>
      ) : (
        <>
          <label className="progress">
            <span>{stage}</span>
            <span>{total ? `${done.toLocaleString("en")} of ${total.toLocaleString("en")}` : done || ""}</span>
            <progress value={total && done ? done : undefined} max={total} />
          </label>
          {warnings.slice(-WARNINGS_SHOWN).map((warning, at) => (
            <small key={at}>
              <Icon name="warning" /> {warning}
            </small>
          ))}
        </>
      )}
      <div className="actions">
        <button type="button" onClick={cancel}>
          {replace ? "Keep them" : error ? "Close" : "Cancel"}
        </button>
        {replace && (
          <button type="button" className="danger" onClick={replace}>
            Replace
          </button>
        )}
      </div>
    </Dialog>
  );
}
