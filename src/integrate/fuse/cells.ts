// The fused cells, in columns: an object for each would take four times the memory.
import { range } from "../../core/collections.ts";
import type { Normal } from "../../values/normal.ts";

const BASES = ["only", "unanimous", "accuracy", "latest", "typical", "pinned"] as const;

/** A filled cell of `entities.csv`. */
export interface Cell extends Normal {
  /** The record that it is taken from. */
  source: { site: number; row: number };
  confidence: number;
  agree: number;
  disagree: number;
  /** Why this value won. */
  basis: (typeof BASES)[number];
}

/** One attribute's cells, by entity. */
export class CellColumn {
  /** Undefined where the cell is empty. */
  readonly values: (string | undefined)[];
  readonly #units: (string | undefined)[];
  readonly #unread: Uint8Array;
  readonly #sites: Uint32Array;
  readonly #rows: Uint32Array;
  readonly #confidence: Float64Array;
  readonly #agree: Uint32Array;
  readonly #disagree: Uint32Array;
  readonly #bases: Uint8Array;

  constructor(entities: number) {
    this.values = new Array(entities).fill(undefined);
    this.#units = new Array(entities).fill(undefined);
    this.#unread = new Uint8Array(entities);
    this.#sites = new Uint32Array(entities);
    this.#rows = new Uint32Array(entities);
    this.#confidence = new Float64Array(entities);
    this.#agree = new Uint32Array(entities);
    this.#disagree = new Uint32Array(entities);
    this.#bases = new Uint8Array(entities);
  }

  /** A copy: only `set` changes the cell. */
  get(entity: number): Cell | undefined {
    const value = this.values[entity];
    const unit = this.#units[entity];
    if (value === undefined) return undefined;
    const cell: Cell = {
      value,
      source: { site: this.#sites[entity], row: this.#rows[entity] },
      confidence: this.#confidence[entity],
      agree: this.#agree[entity],
      disagree: this.#disagree[entity],
      basis: BASES[this.#bases[entity]],
    };
    if (unit !== undefined) cell.unit = unit;
    if (this.#unread[entity]) cell.unread = true;
    return cell;
  }

  set(entity: number, cell: Cell | undefined): void {
    this.values[entity] = cell?.value;
    this.#disagree[entity] = cell?.disagree ?? 0;
    if (!cell) return;
    this.#units[entity] = cell.unit;
    this.#unread[entity] = cell.unread ? 1 : 0;
    this.#sites[entity] = cell.source.site;
    this.#rows[entity] = cell.source.row;
    this.#confidence[entity] = cell.confidence;
    this.#agree[entity] = cell.agree;
    this.#bases[entity] = BASES.indexOf(cell.basis);
  }

  /** The entities on whose cells some claim disagrees. */
  contested(): number[] {
    return range(this.values.length).filter((entity) => this.#disagree[entity] > 0);
  }
}
