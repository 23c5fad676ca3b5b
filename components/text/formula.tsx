import type { ReactNode } from "react";
import { lazyModule, useModule } from "./lazy-module";
import { DISPLAY_MARK, unifyMaths } from "./maths-delimiters";

const typesetter = lazyModule(() => import("./maths"));

export function Formula({ tex }: { tex: string }): ReactNode {
  const loaded = useModule(typesetter);
  return loaded ? <loaded.Maths tex={tex} /> : <code>{tex.replace(DISPLAY_MARK, "")}</code>;
}

/** Plain text with its maths typeset in line. */
export function WithMaths({ text }: { text: string }): ReactNode {
  return unifyMaths(text)
    .split(/\$\$ (.{1,2020}?) \$\$/)
    .map((part, index) => (index % 2 ? <Formula key={index} tex={part.replace(DISPLAY_MARK, "")} /> : part));
}
