// The fused cells, in columns: an object for each would take four times the memory.
import { range } from "../../core/collections.ts";
import type { Normal } from "../../values/normal.ts";
import type { ClaimColumns } from "./model.ts";

export const BASES = ["only", "unanimous", "accuracy", "latest", "typical", "pinned"] as const;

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

/** One attribute's cells in a batch, by entity, as a task sends them back. */
export interface ChosenCells {
  /** The place of the claim that it shows, or -1 where it is empty. */
  claims: Int32Array;
  /** The column's spelling, where that claim has another. */
  respelled: Map<number, string>;
  confidence: Float64Array;
  agree: Int32Array;
  disagree: Int32Array;
  /** Places in `BASES`. */
  bases: Uint8Array;
}

export function noCells(entities: number): ChosenCells {
  return {
    claims: new Int32Array(entities).fill(-1),
    respelled: new Map(),
    confidence: new Float64Array(entities),
    agree: new Int32Array(entities),
    disagree: new Int32Array(entities),
    bases: new Uint8Array(entities),
  };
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

  /** Sets a batch's cells, from the entity `start` on. Each shares its text with the claim that it shows. */
  fill(start: number, chosen: ChosenCells, { sites, rows, formOf, forms }: ClaimColumns): void {
    this.#confidence.set(chosen.confidence, start);
    this.#agree.set(chosen.agree, start);
    this.#disagree.set(chosen.disagree, start);
    this.#bases.set(chosen.bases, start);
    for (let at = 0, entity = start; at < chosen.claims.length; at++, entity++) {
      const claim = chosen.claims[at];
      if (claim < 0) continue;
      this.values[entity] = forms.values[formOf[claim]];
      this.#units[entity] = forms.units[formOf[claim]];
      this.#unread[entity] = forms.unread[formOf[claim]] ? 1 : 0;
      this.#sites[entity] = sites[claim];
      this.#rows[entity] = rows[claim];
    }
    for (const [at, spelling] of chosen.respelled) this.values[start + at] = spelling;
  }

  /** The entities on whose cells some claim disagrees. */
  contested(): number[] {
    return range(this.values.length).filter((entity) => this.#disagree[entity] > 0);
  }
}
