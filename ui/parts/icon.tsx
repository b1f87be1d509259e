import type { ReactNode } from "react";

const PATHS = {
  brand: "M5 7c7 0 5 5 10 5h4M5 12h10M5 17c7 0 5-5 10-5",
  chart: "M5 20v-7M12 20V5M19 20V10",
  check: "M5 12.5l4.5 4.5L19 7.5",
  close: "M6 6l12 12M18 6L6 18",
  code: "M8 7l-5 5 5 5M16 7l5 5-5 5",
  database: "M4 6c0-4 16-4 16 0s-16 4-16 0v12c0 4 16 4 16 0V6M4 12c0 4 16 4 16 0",
  down: "M12 5v14M6 13l6 6 6-6",
  download: "M12 4v11M7 10l5 5 5-5M5 20h14",
  filter: "M4 6h16M7 12h10M10 18h4",
  folder: "M3 6h6l2 2h10v11H3z",
  globe: "M12 3a9 9 0 100 18 9 9 0 000-18c-5 5-5 13 0 18 5-5 5-13 0-18M3 12h18",
  info: "M12 3a9 9 0 100 18 9 9 0 000-18M12 11v5M12 8v.01",
  pages: "M8 3h12v14H8zM4 7v14h12M11 8h6M11 12h4",
  pin: "M9 4h6l-1 6 4 4H6l4-4zM12 14v7",
  plus: "M12 5v14M5 12h14",
  point: "M6 4l13 7-6 2-2 6z",
  redo: "M15 5l5 5-5 5M20 10H9a5 5 0 000 10h3",
  spark: "M12 3l2 7 7 2-7 2-2 7-2-7-7-2 7-2z",
  unlink: "M10 7l2-2a4.5 4.5 0 017 7l-2 2M14 17l-2 2a4.5 4.5 0 01-7-7l2-2M4 4l3 3M20 20l-3-3",
  undo: "M9 5l-5 5 5 5M4 10h11a5 5 0 010 10h-3",
  up: "M12 19V5M6 11l6-6 6 6",
  upload: "M12 16V5M7 9l5-5 5 5M5 20h14",
  warning: "M12 4l9 16H3zM12 10v4M12 17v.01",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): ReactNode {
  return (
    <svg className="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

interface IconButtonProps {
  icon: IconName;
  label: string;
  onClick: () => void;
  disabled?: boolean;
}

export function IconButton({ icon, label, ...props }: IconButtonProps): ReactNode {
  return (
    <button type="button" className="quiet square" aria-label={label} title={label} {...props}>
      <Icon name={icon} />
    </button>
  );
}
