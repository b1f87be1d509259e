// Values that no label announces, but that say what they are: an address's parts, a phone number, an ISBN.
import { count, maxBy, share, spread } from "../../../core/collections.ts";
import { type Entity, type LightType, lightEntities } from "../../../values/recognise/light.ts";
import { compileSteps } from "../../../wrapper/steps.ts";
import { filled, narrow, type Piece } from "../../piece.ts";
import { RECOGNISED_LENGTH, RECOGNISED_SHARE, RECOGNISED_VALUES } from "../tuning.ts";

const POSTCODE = String.raw`(?:\d{5}(?:-\d{3,4})?|[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}|[A-Z]\d[A-Z] ?\d[A-Z]\d)`;
const SHORT_POSTCODE = String.raw`\d{4}(?: ?[A-Z]{2}|-\d{3})?`;
const ANY_POSTCODE = `(?:${POSTCODE}|${SHORT_POSTCODE})`;
const STATE = `[A-Z]{2,3},? ${ANY_POSTCODE}`;

/** The patterns that a rule may use for each type. The one that agrees with the recogniser most often is taken. */
const PATTERNS: Record<LightType, string[]> = {
  street: [
    String.raw`^(.+), [^,]+,? ${STATE}\b`,
    String.raw`^(.+?),? ${ANY_POSTCODE} \pL`,
    "^([^,]+),",
    String.raw`(?:^|, )(\d[^,]+),`,
  ],
  city: [
    String.raw`([^,\d]+),? ${STATE}\b`,
    String.raw`([^,\d]+), [A-Z]{2,3}\b`,
    String.raw`([^,\d]+),? ${POSTCODE}\b`,
    String.raw`^.*\b${ANY_POSTCODE} ([^,(\d]+)`,
  ],
  state: [String.raw`\b([A-Z]{2,3}),? ${ANY_POSTCODE}\b`],
  postcode: [String.raw`^.*\b(${POSTCODE})\b`, String.raw`^.*\b(${SHORT_POSTCODE})\b`],
  phone: [
    String.raw`(?:\+?1[ .-])?(?:\(\d{3}\) ?|\b\d{3}[ .-])\d{3}[ .-]\d{4}`,
    String.raw`(?:\+|\(0|\b0)\d[\d ()./-]{6,}\d`,
  ],
  email: [String.raw`[\w.%+'-]+@[\w-]+(?:\.[\w-]+)+`],
  isbn: [String.raw`\b97[89](?:-?\d){10}\b`],
  date: [
    String.raw`\b\d{1,4}[./-]\d\d?[./-]\d{2,4}\b`,
    String.raw`\b\d\d?(?:st|nd|rd|th|\.)? (?:de )?\pL+\.?,? (?:de )?\d{4}\b`,
    String.raw`\pL+\.? \d\d?(?:st|nd|rd|th)?,? \d{4}\b`,
  ],
};

interface Sighting {
  text: string;
  entities: Entity[];
}

/** The piece, named if it is one such value, and then its parts if it holds some. Nothing if it holds none. */
export function recognisedPieces(piece: Piece): Piece[] | undefined {
  const texts = spread([...new Set(filled(piece))], RECOGNISED_VALUES);
  if (
    texts.length < 3 ||
    share(texts, (text) => text.length <= RECOGNISED_LENGTH && /[\d@]/.test(text)) < RECOGNISED_SHARE
  )
    return undefined;
  const seen = texts.map((text) => ({ text, entities: text.length <= RECOGNISED_LENGTH ? lightEntities(text) : [] }));
  const usual = (Object.keys(PATTERNS) as LightType[]).filter(
    (type) => share(seen, (one) => textOf(one, type)) >= (type === "street" ? RECOGNISED_SHARE / 2 : RECOGNISED_SHARE),
  );
  const [only] = usual;
  if (only === undefined) return undefined;
  const named = (text: string): Piece => ({
    ...piece,
    labels: [...piece.labels, { text, distance: 2.5, recognised: true }],
  });
  if (usual.length === 1) {
    const isWhole = share(seen, (one) => textOf(one, only).length >= one.text.length / 2) >= RECOGNISED_SHARE / 2;
    if (only === "street" && isWhole) return [named("address")];
    if (share(seen, (one) => textOf(one, only) === one.text) >= RECOGNISED_SHARE) return [named(only)];
    if (only === "date" && isWhole) return undefined;
  }
  const parts = usual.flatMap((type) => partOf(piece, type, seen) ?? []);
  const isAddress = usual.includes("postcode");
  return parts.length > 0 ? [isAddress ? named("address") : piece, ...parts] : undefined;
}

function textOf({ text, entities }: Sighting, type: LightType): string {
  const entity = entities.find((one) => one.type === type);
  return entity ? text.slice(entity.start, entity.end) : "";
}

function partOf(piece: Piece, type: LightType, seen: Sighting[]): Piece | undefined {
  const known = seen.filter((one) => textOf(one, type) !== "");
  const rated = PATTERNS[type].map((pattern) => {
    const apply = compileSteps([{ pattern }]);
    const agrees = (one: Sighting): boolean => {
      const [given = ""] = apply([one.text]);
      // A street may have a building or a district beside it.
      return type === "street" ? given.includes(textOf(one, type)) && given !== one.text : given === textOf(one, type);
    };
    return { pattern, agreed: count(known, agrees) };
  });
  const best = maxBy(rated, ({ agreed }) => agreed);
  if (!best || best.agreed < RECOGNISED_SHARE * known.length) return undefined;
  return narrow(piece, [{ pattern: best.pattern }], {
    labels: [{ text: type, distance: 1, recognised: true }],
    part: undefined,
    minor: true,
  });
}
