// What every screen has around its content.
import { type KeyboardEvent, type ReactNode, useEffect } from "react";
import { go } from "../route.ts";
import { Icon, IconButton } from "./icon.tsx";

export function TopBar({ title, children }: { title?: string; children?: ReactNode }): ReactNode {
  useEffect(() => {
    document.title = title ? `${title} · sitefuse` : "sitefuse";
  }, [title]);
  return (
    <header className="top">
      <button type="button" className="brand quiet" title="Back to the start" onClick={() => go(undefined)}>
        <Icon name="brand" /> <span>sitefuse</span>
      </button>
      {title && <h1 title={title}>{title.split(/[\\/]/).at(-1)}</h1>}
      {children}
    </header>
  );
}

interface TabsProps<T extends string> {
  tabs: { name: T; count?: number }[];
  current: T;
  onChange: (name: T) => void;
}

export function Tabs<T extends string>({ tabs, current, onChange }: TabsProps<T>): ReactNode {
  const onKeyDown = (event: KeyboardEvent<HTMLElement>): void => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step) return;
    const next = (tabs.findIndex(({ name }) => name === current) + step + tabs.length) % tabs.length;
    onChange(tabs[next].name);
    event.currentTarget.querySelectorAll("button")[next].focus();
  };
  return (
    <div className="tabs" role="tablist" aria-label="Views" onKeyDown={onKeyDown}>
      {tabs.map(({ name, count }) => (
        <button
          key={name}
          type="button"
          role="tab"
          aria-selected={name === current}
          tabIndex={name === current ? 0 : -1}
          onClick={() => onChange(name)}
        >
          {name}
          {Boolean(count) && <small>{count?.toLocaleString("en")}</small>}
        </button>
      ))}
    </div>
  );
}

export function TabPanel({ name, children }: { name: string; children: ReactNode }): ReactNode {
  return (
    <main>
      <div className="split" role="tabpanel" aria-label={name}>
        {children}
      </div>
    </main>
  );
}

/** A column of text that scrolls, by keyboard too. */
export function Sheet({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <section className="sheet" aria-label={label} tabIndex={0}>
      <div>{children}</div>
    </section>
  );
}

interface InspectorProps {
  title: string;
  subtitle?: string;
  onClose?: () => void;
  children: ReactNode;
}

export function Inspector({ title, subtitle, onClose, children }: InspectorProps): ReactNode {
  return (
    <section className={onClose ? "inspector" : "inspector narrow"} aria-label="Details" tabIndex={0}>
      <header>
        <h2>
          {title} {subtitle && <small>{subtitle}</small>}
        </h2>
        {onClose && <IconButton icon="close" label="Close details" onClick={onClose} />}
      </header>
      {children}
    </section>
  );
}

export function Toggle({
  on,
  onChange,
  children,
}: {
  on: boolean;
  onChange: (on: boolean) => void;
  children: ReactNode;
}): ReactNode {
  return (
    <button type="button" aria-pressed={on} onClick={() => onChange(!on)}>
      {children}
    </button>
  );
}
