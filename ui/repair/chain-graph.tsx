// An arc diagram: the states run down the middle in their likeliest order, skips pass on the right and returns on the left.
import type { ReactNode } from "react";
import { ROW_EDGE, type Transition } from "../../src/maintain/repair/model.ts";
import { percent } from "../parts/notes.tsx";
import { colourOf } from "./context.ts";

const WIDTH = 420;
const NODE = { width: 136, height: 26, step: 58 };
const NAME_CHARS = 17;
/** Rarer transitions would only tangle the picture. */
const LEAST_DRAWN = 0.02;

interface ChainGraphProps {
  names: string[];
  chain: Transition[];
  likeliest: number[];
}

export function ChainGraph({ names, chain, likeliest }: ChainGraphProps): ReactNode {
  const drawn = chain.filter(({ probability }) => probability >= LEAST_DRAWN);
  const fields = [...new Set([...likeliest, ...drawn.flatMap(({ from, to }) => [from, to])])].filter(
    (field) => field !== ROW_EDGE,
  );
  const states = [ROW_EDGE, ...fields, ROW_EDGE];
  const nameAt = (place: number): string => names[states[place]] ?? (place === 0 ? "start" : "end");
  const edges = drawn.map(({ from, to, probability }) => ({
    from: states.indexOf(from),
    to: states.lastIndexOf(to),
    probability,
  }));
  const told = edges.map(({ from, to, probability }) => `${nameAt(from)} to ${nameAt(to)} ${percent(probability)}`);
  return (
    <svg
      className="chain"
      viewBox={`0 0 ${WIDTH} ${centre(states.length - 1) + NODE.height}`}
      role="img"
      aria-label={`Markov chain: ${told.join(", ")}`}
    >
      <marker
        id="arrow"
        viewBox="0 0 8 8"
        refX="6"
        refY="4"
        markerWidth="9"
        markerHeight="9"
        markerUnits="userSpaceOnUse"
        orient="auto"
      >
        <path d="M0 0l8 4-8 4z" />
      </marker>
      {edges.map(({ from, to, probability }) => (
        <path
          key={`${from} ${to}`}
          className="edge"
          d={route(from, to).path}
          strokeWidth={1 + 2 * probability}
          opacity={0.4 + 0.6 * probability}
          markerEnd="url(#arrow)"
        />
      ))}
      {edges.map(({ from, to, probability }) => (
        <text key={`${from} ${to}`} className="share" {...route(from, to).label}>
          {percent(probability)}
        </text>
      ))}
      {states.map((field, place) => (
        <g key={place} className={field === ROW_EDGE ? "" : "coloured"} style={colourOf(Math.max(field, 0))}>
          <rect
            x={(WIDTH - NODE.width) / 2}
            y={centre(place) - NODE.height / 2}
            width={NODE.width}
            height={NODE.height}
            rx={NODE.height / 2}
          />
          <text x={WIDTH / 2} y={centre(place)}>
            {nameAt(place).length > NAME_CHARS ? `${nameAt(place).slice(0, NAME_CHARS - 1)}…` : nameAt(place)}
          </text>
        </g>
      ))}
    </svg>
  );
}

function centre(place: number): number {
  return NODE.height / 2 + 2 + place * NODE.step;
}

function route(from: number, to: number): { path: string; label: { x: number; y: number } } {
  const [top, bottom, middle] = [centre(from), centre(to), (centre(from) + centre(to)) / 2];
  if (to === from + 1) {
    return {
      path: `M${WIDTH / 2} ${top + NODE.height / 2}V${bottom - NODE.height / 2 - 2}`,
      label: { x: WIDTH / 2 + 24, y: middle },
    };
  }
  const side = to > from ? 1 : -1;
  const x = WIDTH / 2 + side * (NODE.width / 2 + 1);
  const reach = side * Math.min(165, 40 + 22 * Math.abs(to - from));
  // A state that follows itself gets a loop.
  const open = to === from ? 6 : 0;
  return {
    path: `M${x} ${top + open}C${x + reach} ${top + 4 * open} ${x + reach} ${bottom - 4 * open} ${x} ${bottom - open}`,
    label: { x: x + 0.75 * reach, y: middle },
  };
}
