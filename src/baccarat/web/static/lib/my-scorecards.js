// Remembers which scorecards belong to this browser. A scorecard holds one shoe. Like a table, it is
// reached by a secret token.

import { tokenList } from "./token-list.js";

const scorecards = tokenList("scorecards", "scorecard");

export const myScorecards = scorecards.all;
export const scorecardInUse = scorecards.inUse;
export const addScorecards = scorecards.add;
export const useScorecard = scorecards.use;
export const forgetScorecard = scorecards.forget;
