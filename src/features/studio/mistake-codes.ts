/** The mistakes that a lead commonly makes, by how the checks word them. The group is the mistake's value. */
const WORDED = {
  too_small: /^Too small: expected number to be >=(\S+)$/,
  not_positive: /^Too small: expected number to be >0$/,
  too_big: /^Too big: expected number to be <=(\S+)$/,
  not_whole: /^Invalid input: expected int\b/,
  required: /^(?:is required$|must not be blank$|Too small: expected string|Invalid input: expected number)/,
  unknown_place: /^expected a country/,
  unknown_locale: /^expected a tag such as/,
  condition: /^in the condition: (.*)/,
  not_yes_or_no: /^the condition gives a/,
  does_nothing: /^a rule needs an action/,
  asks_and_more: /^a rule that asks does nothing else/,
  role_without_action: /^only a rule with an action or a tool has a role/,
  no_template: /^not every language has a template for (\S+)/,
  unknown_variable: /^(?:there is no variable|this template is never given) (\S+)/,
  must_state: /^\S+ must state its (\S+)/,
  not_closed: /^(?:tag|output) .*not closed/,
  unsaid: /^(\S+) is no built-in statement/,
  left_out: /^templates\/(\w+)\.yaml lacks /,
};
type Code = keyof typeof WORDED;

export const MISTAKE_CODES = Object.keys(WORDED) as Code[];

export function codeOf(message: string): { code?: Code; value?: string } {
  const code = MISTAKE_CODES.find((name) => WORDED[name].test(message));
  return { code, value: code && WORDED[code].exec(message)![1] };
}
