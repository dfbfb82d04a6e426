import type { Config } from "../../home/config/schema";
import { OWNER, type UsageRow, type UsageSummary } from "./summarise-usage";

/** A limit that is in force. Amounts are US dollars. */
export interface LimitRow {
  setting: string;
  limit: number;
  /** The person that it is counted for, unless that is the owner. */
  user?: string | undefined;
  /** What counts against it today. Absent for a limit that is not a day's. */
  spent?: number;
  isEstimated?: boolean;
}

export function limitRows(
  { perMessage, perDay, perLaunch }: Record<"perMessage" | "perDay" | "perLaunch", number>,
  { providers = {} }: Config,
  today: UsageSummary,
): LimitRow[] {
  const people = today.user.length > 0 ? today.user.map(({ name }) => name) : [OWNER];
  const rows: LimitRow[] = [
    ...people.map((person) => ({
      setting: "limits.per_day",
      limit: perDay,
      user: person === OWNER ? undefined : person,
      ...spentIn(today.user.filter(({ name }) => name === person)),
    })),
    ...Object.entries(providers).map(([id, { per_day = 0 }]) => ({
      setting: `providers.${id}.per_day`,
      limit: per_day,
      ...spentIn(today.model.filter(({ name }) => name.startsWith(`${id}/`))),
    })),
    { setting: "limits.per_message", limit: perMessage },
    { setting: "DRAGOMAN_MAX_COST", limit: perLaunch },
  ];
  return rows.filter(({ limit }) => limit > 0);
}

function spentIn(rows: readonly UsageRow[]): Pick<LimitRow, "spent" | "isEstimated"> {
  return {
    spent: rows.reduce((sum, { cost = 0 }) => sum + cost, 0),
    isEstimated: rows.some(({ estimated }) => estimated > 0),
  };
}
