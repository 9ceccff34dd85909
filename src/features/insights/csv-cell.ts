/** Spreadsheets pass over blanks and invisible characters before the sign. */
const BEGINS_AS_FORMULA = /^(?=[\t\r]|[\s\p{Cc}\p{Cf}]*[=+\-@＝＋－＠])/u;
/** One that expects another separator than the comma starts a new cell at these, even within quotes. */
const FORMULA_WITHIN = /(?<=[\n\r\t;])(?=[ \u00a0]*[=＝])/g;

/** Puts an apostrophe before whatever a spreadsheet would run as a formula. */
export const disarmed = (cell: string): string => cell.replace(BEGINS_AS_FORMULA, "'").replace(FORMULA_WITHIN, "'");
