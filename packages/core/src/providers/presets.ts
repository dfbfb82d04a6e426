import type { Preset } from "./preset";
import { CLOUDS } from "./presets/clouds";
import { FIRST_CHOICES } from "./presets/first-choices";
import { GATEWAYS } from "./presets/gateways";
import { HOSTS } from "./presets/hosts";
import { LOCAL } from "./presets/local";
import { PLANS_AND_REGIONS } from "./presets/plans";
import { VENDORS } from "./presets/vendors";

const { azure, ...otherClouds } = CLOUDS;

/** The order matters: of the providers that are discovered, the first supplies the default model. */
export const PRESETS: Readonly<Record<string, Preset>> = {
  ...FIRST_CHOICES,
  ...GATEWAYS,
  azure,
  ...VENDORS,
  ...PLANS_AND_REGIONS,
  ...HOSTS,
  ...otherClouds,
  ...LOCAL,
};
