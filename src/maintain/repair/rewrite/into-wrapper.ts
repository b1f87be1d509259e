// Writes the expressions back into a wrapper of ours.
import { InputError } from "../../../core/errors.ts";
import type { Rule, Wrapper, WrapperField } from "../../../wrapper/model.ts";
import { parseExpression, stepsOf } from "../expression.ts";
import type { Cut, FieldRepair, KeptColumns } from "../model.ts";

/** The wrapper that gives the repaired table wherever the old one gives the input. */
export function repairWrapper(wrapper: Wrapper, fields: FieldRepair[], kept: KeptColumns): Wrapper {
  const others = wrapper.fields.flatMap((field) => {
    const name = kept.get(field.name);
    return name === undefined ? [] : [{ ...field, name }];
  });
  return { ...wrapper, fields: [...others, ...fields.map((field) => repairField(wrapper.fields, field))] };
}

export function repairField(old: WrapperField[], { name, multiple = false, expression }: FieldRepair): WrapperField {
  const header = old.map((field) => field.name);
  const cuts = parseExpression(expression, header);
  const rule = cuts.flatMap((cut) => ruleOf(cut, old, multiple));
  return { name, list: multiple || undefined, rule };
}

function ruleOf(cut: Cut, old: WrapperField[], multiple: boolean): Rule {
  const sources = cut.columns.map((column) => {
    const source = old.find(({ name }) => name === column);
    if (!source) throw new InputError(`the wrapper has no field "${column}"`);
    return source;
  });
  const steps = stepsOf(cut);
  const [{ rule, list = false }] = sources;
  if (sources.length === 1 && steps.length === 0 && !list && !multiple) return rule;
  if (sources.length === 1 && rule.length === 1 && !list) {
    return [{ ...rule[0], steps: [...(rule[0].steps ?? []), { first: true }, ...steps] }];
  }
  const cells = sources.map((source) => ({ rule: source.rule, list: source.list || undefined }));
  return [{ xpath: ".", cells, steps }];
}
