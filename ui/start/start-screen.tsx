import { type ReactNode, useRef, useState } from "react";
import { messageOf } from "../../src/core/errors.ts";
import { upload, useQuery } from "../api.ts";
import { useJobs } from "../jobs.tsx";
import { TopBar } from "../parts/frame.tsx";
import { Icon, type IconName } from "../parts/icon.tsx";
import { Problem } from "../parts/notes.tsx";
import { editedDrafts } from "../repair/draft.ts";
import { go, goRepair } from "../route.ts";
import { DatabaseForm, OpenForm, PagesForm, UrlsForm, WrapperForm } from "./forms.tsx";

const FORMS = { pages: PagesForm, urls: UrlsForm, open: OpenForm, database: DatabaseForm, wrapper: WrapperForm };

export function StartScreen(): ReactNode {
  const { data: around, error } = useQuery("surroundings", {});
  const { perform, notify } = useJobs();
  const [form, setForm] = useState<keyof typeof FORMS>();
  const picker = useRef<HTMLInputElement>(null);
  const OpenedForm = form && FORMS[form];

  const drafts = editedDrafts();

  const repairFile = (file?: File): void => {
    if (file)
      upload(file).then(
        (input) => goRepair({ input }),
        (failure) => notify(messageOf(failure)),
      );
  };

  return (
    <>
      <TopBar />
      <main
        className="start"
        onDragOver={(event) => event.preventDefault()}
        onDrop={(event) => {
          event.preventDefault();
          repairFile(event.dataTransfer.files[0]);
        }}
      >
        <h1>See it, correct it, export it.</h1>
        <p className="lead">
          Everything stays on this machine
          {around && (
            <>
              , under <code>{around.home}</code>
            </>
          )}
          .
        </p>
        {error && <Problem>{error}</Problem>}
        <div className="doors">
          <section>
            <h2>Fuse websites into one table</h2>
            <Door icon="pages" title="Point at pages" onClick={() => setForm("pages")}>
              A folder of saved pages, or a WARC file
            </Door>
            <Door icon="globe" title="Paste URLs" onClick={() => setForm("urls")}>
              A few example pages; those like them are gathered
            </Door>
            <Door icon="folder" title="Open an output folder" onClick={() => setForm("open")}>
              What run, extract or fuse wrote earlier
            </Door>
            <Door
              icon="spark"
              title="Try the example shops"
              onClick={() => perform("Fusing the example shops", "startExampleRun", {})}
            >
              Made-up sites that do not always agree
            </Door>
          </section>
          <section>
            <h2>Repair a badly extracted table</h2>
            <Door icon="upload" title="Upload a table" onClick={() => picker.current?.click()}>
              CSV, xlsx, JSON Lines or SQLite; or drop it here
            </Door>
            <Door icon="database" title="Connect a database" onClick={() => setForm("database")}>
              A table in SQLite or PostgreSQL
            </Door>
            <Door icon="code" title="Run a wrapper" onClick={() => setForm("wrapper")}>
              On saved pages or a live URL, and repair it too
            </Door>
            <Door icon="spark" title="Try the example table" onClick={() => around && goRepair(around.example)}>
              Courses whose facts ran into each other
            </Door>
          </section>
        </div>
        <input ref={picker} type="file" hidden onChange={(event) => repairFile(event.target.files?.[0])} />
        {drafts.length > 0 && (
          <section className="found">
            <h2>Repairs under way</h2>
            <div className="row">
              {drafts.map(({ name, source }) => (
                <button key={source.opened} type="button" onClick={() => go({ source })}>
                  <Icon name="code" /> {name.split(/[\\/]/).at(-1)}
                </button>
              ))}
            </div>
          </section>
        )}
        {around && around.outputs.length > 0 && (
          <section className="found">
            <h2>Output folders here</h2>
            <div className="row">
              {around.outputs.map((out) => (
                <button key={out} type="button" onClick={() => go({ out })}>
                  <Icon name="folder" /> {out}
                </button>
              ))}
            </div>
          </section>
        )}
      </main>
      {OpenedForm && around && <OpenedForm freeName={around.freeNames.run} onClose={() => setForm(undefined)} />}
    </>
  );
}

function Door({
  icon,
  title,
  onClick,
  children,
}: {
  icon: IconName;
  title: string;
  onClick: () => void;
  children: string;
}): ReactNode {
  return (
    <button type="button" className="door" onClick={onClick}>
      <Icon name={icon} />
      <b>{title}</b>
      <span>{children}</span>
    </button>
  );
}
