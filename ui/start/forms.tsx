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

function useStartRun(): (field: (name: string) => string) => void {
  const { perform } = useJobs();
  return (field) => {
    const [pages, urls, columns, out] = ["pages", "urls", "columns", "out"].map(field);
    perform("Building the table", "startRun", {
      pages,
      urls,
      columns,
      out,
      maxPages: Number(field("maxPages")) || undefined,
    });
  };
}

function ColumnsField(): ReactNode {
  return (
    <label className="field">
      Columns that you want
      <input name="columns" autoComplete="off" spellCheck={false} placeholder="name, price:money, genres[]" />
      <small>A type may follow a colon, and [] asks for a list. Leave it empty for all that the sites share.</small>
    </label>
  );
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
    <FormDialog title="Point at pages" action="Run" onClose={onClose} onSubmit={start}>
      <PathField
        name="pages"
        label="Pages"
        hint="A folder of pages, a folder with one such folder for each site, or an archive."
      />
      <ColumnsField />
      <PathField name="out" label="Output folder" initial={freeName} />
    </FormDialog>
  );
}

export function UrlsForm({ freeName, onClose }: FormProps): ReactNode {
  const start = useStartRun();
  return (
    <FormDialog title="Paste URLs" action="Gather and run" onClose={onClose} onSubmit={start}>
      <label className="field">
        Example pages
        <textarea name="urls" rows={4} required spellCheck={false} placeholder="https://shop.example/product/kettle" />
        <small>
          One a line, or with commas between. The pages like them are gathered from each site, as its robots.txt allows.
        </small>
      </label>
      <ColumnsField />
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
