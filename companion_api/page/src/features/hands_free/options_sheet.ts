import { html } from "htm/preact";
import { DownloadButton, Sheet, Switch } from "../../ui/index.js";
import { canSpeak } from "./speech.js";
import type { useTorch } from "./torch.ts";

interface Props {
  tableId: string;
  isSealed: boolean;
  isGuided: boolean;
  onGuidedChange: (isGuided: boolean) => void;
  torch: ReturnType<typeof useTorch>;
  onClose: () => void;
}

export const OptionsSheet = ({ tableId, isSealed, isGuided, onGuidedChange, torch, onClose }: Props) =>
  html`<${Sheet} title="Camera options" onClose=${onClose}>
    ${
      canSpeak &&
      html`<${Switch} label="Name each card" checked=${isGuided} onChange=${onGuidedChange}
      hint="Says each card as it is turned, and how to aim the camera." />`
    }
    ${
      torch &&
      html`<${Switch} label="Torch" checked=${torch.isOn} onChange=${torch.setIsOn}
      hint="Lights the table." />`
    }
    <p class="quiet">For a bug report: what the camera detected, with no pictures and no names.
      ${isSealed && " Fog of War seals it until this War ends."}</p>
    ${!isSealed && html`<${DownloadButton} path="/tables/${tableId}/camera-log">Save the diagnostic log<//>`}
  <//>`;
