// One form control for each kind of print option.
import { html } from "htm/preact";
import type { ComponentChildren, FunctionComponent } from "preact";
import { useId, useRef } from "preact/hooks";
import { runWithErrorToast } from "../../state/toast.ts";
import { Button, Icon } from "../../ui/index.js";
import { type Catalogue, getChoices, type Job, type Offset, type Option, type OptionValue, setOption } from "./job.ts";
import { encodePicture } from "./picture.ts";

interface FieldProps<Value> {
  option: Pick<Option, "label" | "help"> & Partial<Option>;
  choices: [value: string, label: string][];
  value: Value;
  onChange(value: OptionValue): void;
}

interface LabelledProps {
  option: FieldProps<unknown>["option"];
  children: ComponentChildren;
}

type ControlEvent = { currentTarget: HTMLInputElement };

const OFFSET_STEP_MM = 0.5;

/** Labels one control. `renderControl` receives the attributes that link it to the label and the help. */
function Field({ option, renderControl }: Pick<LabelledProps, "option"> & { renderControl(links: object): unknown }) {
  const id = useId();
  return html`<div class="field">
    <label for=${id}>${option.label}</label>
    ${renderControl({ id, "aria-describedby": `${id}-help` })}
    <small id="${id}-help">${option.help}</small>
  </div>`;
}

function FieldGroup({ option, children }: LabelledProps) {
  const id = useId();
  return html`<fieldset class="print-group" aria-describedby=${id}>
    <legend>${option.label}</legend>
    ${children}
    <small id=${id}>${option.help}</small>
  </fieldset>`;
}

const renderOptions = (choices: [string | number, string][]) =>
  choices.map(([value, label]) => html`<option value=${value}>${label}</option>`);

export const ChoiceField = ({ option, choices, value, onChange }: FieldProps<string>) =>
  html`<${Field} option=${option} renderControl=${(links: object) =>
    html`<select ...${links} value=${value} onChange=${(event: ControlEvent) => onChange(event.currentTarget.value)}>
      ${renderOptions(choices)}
    </select>`} />`;

function BackField({ option, choices, value, onChange }: FieldProps<string>) {
  const groupName = useId();
  return html`<${FieldGroup} option=${option}>
    <div class="print-backs">
      ${choices.map(
        ([key, label]) => html`<label>
          <img src="art/backs/${key}.svg" alt="" width="635" height="889" />
          <input type="radio" name=${groupName} checked=${key === value} onChange=${() => onChange(key)} />
          ${label}
        </label>`,
      )}
    </div>
  <//>`;
}

function ChoicesField({ option, choices, value, onChange }: FieldProps<string[]>) {
  const toggleChoice = (toggledKey: string) =>
    onChange(choices.map(([key]) => key).filter((key) => value.includes(key) !== (key === toggledKey)));
  return html`<${FieldGroup} option=${option}>
    ${choices.map(
      ([key, label]) => html`<label class="print-check">
        <input type="checkbox" checked=${value.includes(key)} onChange=${() => toggleChoice(key)} />${label}
      </label>`,
    )}
  <//>`;
}

const TextField = ({ option, value, onChange }: FieldProps<string>) =>
  html`<${Field} option=${option} renderControl=${(links: object) =>
    html`<input ...${links} type=${option.kind === "link" ? "url" : "text"} value=${value} autocomplete="off"
      onInput=${(event: ControlEvent) => onChange(event.currentTarget.value)} />`} />`;

function CardsField({ option, choices, value, onChange }: FieldProps<string | null>) {
  const picker = useRef<HTMLSelectElement>(null);
  const addCard = () => onChange([value?.trim(), picker.current?.value].filter(Boolean).join(", "));
  return html`<${Field} option=${option} renderControl=${(links: object) =>
    html`<input ...${links} value=${value ?? ""} placeholder="The whole deck" autocomplete="off" autocapitalize="off"
        spellcheck=${false} onInput=${(event: ControlEvent) => onChange(event.currentTarget.value || null)} />
      <div class="print-picker">
        <select ref=${picker} aria-label="Card to add">${renderOptions(choices)}</select>
        <${Button} onClick=${addCard}>Add<//>
      </div>`} />`;
}

/** The input is uncontrolled, so that a half-typed number such as `1.` is not rewritten. */
function NumberField({ option, value, onChange }: FieldProps<number>) {
  const [min, max] = option.limits ?? [];
  const initialValue = useRef(value).current;
  const handleInput = ({ currentTarget: { valueAsNumber } }: ControlEvent) =>
    Number.isNaN(valueAsNumber) || onChange(valueAsNumber);
  function showValue({ currentTarget }: ControlEvent) {
    currentTarget.value = `${value}`;
  }
  return html`<${Field} option=${option} renderControl=${(links: object) =>
    html`<input ...${links} type="number" inputmode="decimal" min=${min} max=${max} step="any"
      defaultValue=${initialValue} onInput=${handleInput} onBlur=${showValue} />`} />`;
}

function SliderField({ option, value, onChange }: FieldProps<number>) {
  const [min, max] = option.limits ?? [];
  return html`<${Field} option=${option} renderControl=${(links: object) =>
    html`<input ...${links} type="range" min=${min} max=${max} step=${option.step} value=${value}
      onInput=${(event: ControlEvent) => onChange(event.currentTarget.valueAsNumber)} />`} />`;
}

/** Two lists, because a phone's numeric keypad has no minus sign. */
export function OffsetSelects({ option, value, onChange }: Omit<FieldProps<Offset>, "choices">) {
  const [min = 0, max = 0] = option.limits ?? [];
  const choices = Array.from({ length: (max - min) / OFFSET_STEP_MM + 1 }, (_, index): [number, string] => {
    const length = min + index * OFFSET_STEP_MM;
    return [length, length > 0 ? `+${length}` : `${length}`.replace("-", "−")];
  });
  return html`<div class="print-offset">
    ${["X: right is plus", "Y: up is plus"].map(
      (label, axis) => html`<label class="field">
        ${label}
        <select value=${value[axis]}
          onChange=${(event: ControlEvent) => onChange(value.with(axis, Number(event.currentTarget.value)) as Offset)}>
          ${renderOptions(choices)}
        </select>
      </label>`,
    )}
  </div>`;
}

const OffsetField = ({ option, value, onChange }: FieldProps<Offset | null>) =>
  html`<${FieldGroup} option=${option}>
    <label class="print-check">
      <input type="checkbox" checked=${!value} onChange=${() => onChange(value ? null : [0, 0])} />As calibrated
    </label>
    ${value && html`<${OffsetSelects} option=${option} value=${value} onChange=${onChange} />`}
  <//>`;

function PictureField({ option, value, onChange }: FieldProps<string | null>) {
  const input = useRef<HTMLInputElement>(null);
  async function loadPicture({ currentTarget }: ControlEvent) {
    const file = currentTarget.files?.[0];
    if (file) await runWithErrorToast(async () => onChange(await encodePicture(file)));
    currentTarget.value = "";
  }
  function removePicture() {
    onChange(null);
    input.current?.focus();
  }
  return html`<${FieldGroup} option=${option}>
    <div class="buttons">
      <label class="button">
        <${Icon} name="picture" />${value ? "Change the picture" : "Choose a picture"}
        <input ref=${input} class="unseen" type="file" accept="image/*" onChange=${loadPicture} />
      </label>
      ${value && html`<${Button} icon="bin" onClick=${removePicture}>Remove the picture<//>`}
    </div>
  <//>`;
}

const FIELDS_BY_KIND: Record<Option["kind"], FunctionComponent<FieldProps<never>>> = {
  cards: CardsField,
  choice: ChoiceField,
  choices: ChoicesField,
  link: TextField,
  number: NumberField,
  offset: OffsetField,
  picture: PictureField,
  slider: SliderField,
  text: TextField,
};

/** The control of the option `name` in `job`. */
export function OptionField({ catalogue, job, name }: { catalogue: Catalogue; job: Job; name: string }) {
  const option = catalogue.options[name] as Option;
  return html`<${name === "back" ? BackField : FIELDS_BY_KIND[option.kind]} option=${option} value=${job[name]}
    choices=${getChoices(catalogue, job, name)} onChange=${(value: OptionValue) => setOption(catalogue, name, value)} />`;
}
