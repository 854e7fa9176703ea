export const formatPercent = (fraction: number) => `${Math.round(100 * fraction)}\u00a0%`;

/** Returns `fraction` in whole percentage points. */
export const toPoints = (fraction: number) => Math.round(100 * fraction);

export const formatChoice = (isChallenge: boolean) => (isChallenge ? "Challenge" : "Concede");

export const describeGoal = (isCampaign: boolean) => `Chance of winning the ${isCampaign ? "Campaign" : "War"}`;
