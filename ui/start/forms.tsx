import { type ReactNode, useState } from "react";
import { useJobs } from "../jobs.tsx";
import { FormDialog } from "../parts/dialog.tsx";
import { go, goRepair } from "../route.ts";
import { PathField } from "./path-field.tsx";

interface FormProps {
  /** For a new output folder. */
  freeName: string;
  onClose: () => void;
}

/** At a polite pace, few enough to wait for and enough to learn from. */
const FIRST_PAGES = 30;

function useStartRun(): (inputs: string[], out: string, maxPages?: number) => Promise<void> {
  const { perform } = useJobs();
  return async (inputs, folder, maxPages) => {
    const out = await perform("Building the table", "startRun", { inputs, out: folder, maxPages });
    if (out) go({ out });
  };
}

function PageLimit({ label }: { label: string }): ReactNode {
  return (
    <label className="field">
      {label} <input name="maxPages" type="number" min={1} required defaultValue={FIRST_PAGES} />
    </label>
  );
}

export function PagesForm({ freeName, onClose }: FormProps): ReactNode {
  const start = useStartRun();
  return (
    <FormDialog
      title="Point at pages"
      action="Run"
      onClose={onClose}
      onSubmit={(field) => start([field("pages")], field("out"))}
    >
      <PathField
        name="pages"
        label="Pages"
        hint="A folder of pages, a folder with one such folder for each site, or a WARC file."
      />
      <PathField name="out" label="Output folder" initial={freeName} />
    </FormDialog>
  );
}

export function UrlsForm({ freeName, onClose }: FormProps): ReactNode {
  const start = useStartRun();
  const withScheme = (url: string): string => (url.includes("://") ? url : `https://${url}`);
  return (
    <FormDialog
      title="Paste URLs"
      action="Gather and run"
      onClose={onClose}
      onSubmit={(field) => start(field("urls").split(/\s+/).map(withScheme), field("out"), Number(field("maxPages")))}
    >
      <label className="field">
        Example pages
        <textarea name="urls" rows={4} required spellCheck={false} placeholder="https://shop.example/product/kettle" />
        <small>One a line. The pages like them are gathered from each site, as its robots.txt allows.</small>
      </label>
      <PageLimit label="Most pages from a site" />
      <PathField name="out" label="Output folder" initial={freeName} />
    </FormDialog>
  );
}

export function OpenForm({ onClose }: FormProps): ReactNode {
  return (
    <FormDialog
      title="Open an output folder"
      action="Open"
      onClose={onClose}
      onSubmit={(field) => go({ out: field("out") })}
    >
      <PathField name="out" label="Folder" hint="The one that holds entities.csv." />
    </FormDialog>
  );
}

export function DatabaseForm({ onClose }: FormProps): ReactNode {
  const { perform } = useJobs();
  const [found, setFound] = useState<{ address: string; tables: string[] }>();
  const connect = async (address: string): Promise<void> => {
    const tables = await perform("Connecting", "databaseTables", { address });
    if (tables) setFound({ address, tables });
  };
  return found ? (
    <FormDialog
      key="table"
      title="Choose a table"
      action="Open"
      onClose={onClose}
      onSubmit={(field) => goRepair({ input: found.address, table: field("table") })}
    >
      <label className="field">
        Table
        <select name="table" required>
          {found.tables.map((table) => (
            <option key={table}>{table}</option>
          ))}
        </select>
        {found.tables.length === 0 && <small>This database has no tables.</small>}
      </label>
    </FormDialog>
  ) : (
    <FormDialog
      title="Connect a database"
      action="Connect"
      onClose={onClose}
      onSubmit={(field) => connect(field("address"))}
    >
      <PathField
        name="address"
        label="Database"
        hint="An SQLite file, or postgres://user@host/name. It is only read until you commit."
      />
    </FormDialog>
  );
}

export function WrapperForm({ onClose }: FormProps): ReactNode {
  const open = (field: (name: string) => string): void => {
    const [pages, wrapper, input] = ["pages", "wrapper", "input"].map((name) => field(name) || undefined);
    goRepair({ pages, wrapper, input, maxPages: Number(field("maxPages")) });
  };
  return (
    <FormDialog title="Run a wrapper" action="Extract" onClose={onClose} onSubmit={open}>
      <PathField
        name="pages"
        label="Pages"
        required={false}
        hint="A folder, a WARC file or a URL. An OXPath wrapper can do without."
      />
      <PathField
        name="wrapper"
        label="Wrapper"
        required={false}
        hint="A .json or .oxp file. Leave it empty to learn one from the pages."
      />
      <PathField name="input" label="Table that it gave" required={false} hint="Only if you have one already." />
      <PageLimit label="Most pages to fetch, for a URL" />
    </FormDialog>
  );
}
