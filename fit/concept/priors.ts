import type { ChoicePriors } from "../choices.ts";

const FOR = `named shownLabel declaredLabel markupLabel aroundLabel lentLabel exactLabel ownWord struckAsWanted coverage
  examples examplesSeen shaped recognised recognisedUnnamed recognisedName prose listAsWanted field near nearUnnamed
  confirmed declaredToo shownToo codeInAddress subjectHeading subjectInH1 subjectHeadingToo subjectFirstField
  subjectInTitle subjectStartsTitle subjectWhole secondName witnessAgrees witnessValues witnessLabel
  witnessAgreesUnnamed witnessValuesUnnamed examplesUnnamed byLabel byKey`;

const AGAINST = `unnamed betterNamed otherLabel rivalLabel rivalMarkup rivalLent qualifiedAround
  labelSlips examplesMissed shapeMissed unrecognisedWords constant constantNumber constantUnnamed subjectRepeats zeros
  long longSubject glued commas numberForWords digitsInWords machineText listUnwanted beforeHeading chrome
  hidden ambiguous depth cutFirst cutLater inAttribute inState unseen crowdedUnnamed headingForOther
  witnessDiffers witnessScale cutToNumber byPosition cuts endsAtWord otherShape otherDigits otherMarks otherLength
  taughtMisfit fieldOfFew`;

/** Each is rare, and nearly always marks a wrong candidate. */
const STRONGLY_AGAINST = "misfit qualified struck cents unlisted unseenUnnamed cutsDeclared isLabel constantHeader";

/** A few dozen sites cannot show what every feature is worth, but which way it counts is known. */
export const PRIORS: ChoicePriors = {
  penalty: 0.4,
  signs: Object.fromEntries([
    ...FOR.split(/\s+/).map((name) => [name, 1]),
    ...AGAINST.split(/\s+/).map((name) => [name, -1]),
    ...STRONGLY_AGAINST.split(" ").map((name) => [name, -3]),
  ]),
};
