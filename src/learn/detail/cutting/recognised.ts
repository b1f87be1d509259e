// Values that no label announces, but that say what they are: an address's parts, a phone number, an ISBN.
import { count, maxBy, share, spread } from "../../../core/collections.ts";
import { SPOTTED_TYPES, type SpottedType, spotValues, type TypedMention } from "../../../values/recognise/spot.ts";
import { postcode, streetAddress } from "../../../values/types/address.ts";
import { date } from "../../../values/types/date.ts";
import { compileSteps } from "../../../wrapper/steps.ts";
import { filled, narrow, type Piece } from "../../piece.ts";
import { RECOGNISED_LENGTH, RECOGNISED_SHARE, RECOGNISED_VALUES } from "../tuning.ts";

interface Sighting {
  text: string;
  mentions: TypedMention[];
}

/** The piece, named if it is one such value, and then its parts if it holds some. Nothing if it holds none. */
export function recognisedPieces(piece: Piece): Piece[] | undefined {
  const texts = spread([...new Set(filled(piece))], RECOGNISED_VALUES);
  if (
    texts.length < 3 ||
    share(texts, (text) => text.length <= RECOGNISED_LENGTH && /[\d@]/.test(text)) < RECOGNISED_SHARE
  )
    return undefined;
  const seen = texts.map((text) => ({ text, mentions: text.length <= RECOGNISED_LENGTH ? spotValues(text) : [] }));
  const usual = SPOTTED_TYPES.filter(
    (type) =>
      share(seen, (one) => textOf(one, type)) >= (type === streetAddress ? RECOGNISED_SHARE / 2 : RECOGNISED_SHARE),
  );
  const [only] = usual;
  if (only === undefined) return undefined;
  const named = (text: string): Piece => ({
    ...piece,
    labels: [...piece.labels, { text, distance: 2.5, recognised: true }],
  });
  if (usual.length === 1) {
    const isWhole = share(seen, (one) => textOf(one, only).length >= one.text.length / 2) >= RECOGNISED_SHARE / 2;
    if (only === streetAddress && isWhole) return [named("address")];
    if (share(seen, (one) => textOf(one, only) === one.text) >= RECOGNISED_SHARE)
      return [named(only.called ?? only.name)];
    if (only === date && isWhole) return undefined;
  }
  const parts = usual.flatMap((type) => partOf(piece, type, seen) ?? []);
  const isAddress = usual.some((type) => type === postcode);
  return parts.length > 0 ? [isAddress ? named("address") : piece, ...parts] : undefined;
}

function textOf({ text, mentions }: Sighting, type: SpottedType): string {
  const mention = mentions.find((one) => one.type === type);
  return mention ? text.slice(mention.start, mention.end) : "";
}

function partOf(piece: Piece, type: SpottedType, seen: Sighting[]): Piece | undefined {
  const known = seen.filter((one) => textOf(one, type) !== "");
  const rated = type.spot.patterns.map((pattern) => {
    const apply = compileSteps([{ pattern }]);
    const agrees = (one: Sighting): boolean => {
      const [given = ""] = apply([one.text]);
      // A street may have a building or a district beside it.
      return type === streetAddress
        ? given.includes(textOf(one, type)) && given !== one.text
        : given === textOf(one, type);
    };
    return { pattern, agreed: count(known, agrees) };
  });
  const best = maxBy(rated, ({ agreed }) => agreed);
  if (!best || best.agreed < RECOGNISED_SHARE * known.length) return undefined;
  return narrow(piece, [{ pattern: best.pattern }], {
    labels: [{ text: type === streetAddress ? "street" : (type.called ?? type.name), distance: 1, recognised: true }],
    part: undefined,
    minor: true,
  });
}
