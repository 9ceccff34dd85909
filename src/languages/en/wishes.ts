import { anyWords, gap } from '../lexicon.js';
import type { Lexicon } from '../lexicon.js';

export const PARCEL =
  '(?:orders?|packages?|parcels?|items?|delivery|deliveries|shipments?|stuff|goods|products?|purchase)';
const NUMBER = String.raw`#?[a-z]{0,6}-?\d\w{0,30}(?:-\w{1,20}){0,3}`;
const CREDIT = '(?:store|shop) credit|credit note';
const OPTION = '(?:size|colou?r|xx?[sl]|small|medium|large|black|white|blue|red|green|gr[ae]y|pink|navy)';
const NOT = '(?:not|never|no)';

/** What may stand before an imperative. */
const OPENING = String.raw`(?:^|:)\W{0,3}(?:(?:hi|hello|hey|just|also|now|ok|yes|actually|sorry|urgent|urgently|simply|for|re|full|i meant?|i meant to|order|${NUMBER})\W{1,3}){0,4}`;
const ASKING = [
  'please|kindly|id like|want(?:s|ed)?|go ahead and|is it too late|would (?:also |really |just |still )?(?:like|love|rather)|like to|needs?|wish|prefer',
  'request(?:ing)?|demand(?:ing)?|expect|insist on|ask(?:ing)?|hop(?:e|ing)|looking|trying|decided|have to|am going',
  "i will|i'll|i'm going|must|possible|able|way|writing|help|appreciate|chance|give me|send me|how to|like(?= an? )",
  '(?:can|could|may|would|will) (?:i|we|you|someone)|(?:you|i) (?:can|could)|how (?:do|should) (?:i|we)|you mind',
].join('|');
/** "They want to cancel" and "stop trying to cancel" are no wish of the writer's. */
const BY_WRITER = `(?<![a-z]|(?:stop|keeps?|hate to|(?:one|body|who|he|she) is|(?:you|they)(?: are|'re)|they|he|she|do you) )`;
/** What may stand between the asking and the thing asked for. No word here can turn the sense round. */
const GLUE = [
  'to|you|me|us|i|a|an|the|my|our|for|with|of|in|about|please|kindly|just|still|also|now|possibly|immediately|formally',
  'full|complete|immediate|quick|get|getting|have|receive|request|make|do|start|initiate|open|issue|process|arrange',
  'organi[sz]e|give|send|place|book|set up|go|ask|help|know how|can|could|simply|proceed|try',
].join('|');
const DOING = '(?:issue|process|initiate|start|arrange|send|give)(?: me| us)?(?: an?| the| my)?(?: full)? ';
/** After these the word is a noun that is talked about: "refund received", "return policy". */
const TALKED_ABOUT = String.raw`(?! (?:was|is|has|had|did|does|went|came|arrived|showed|landed|turned|received|not|never|status|polic\w+|window|period|process|address|options?|button|page|form|fees?|costs?|shipping|postage|confirmation|confirmed|issued|approved|rejected|denied|processed|question|info\w*|update|date|time|rules?|terms)\b)`;

/** The ways in which an action is asked for. */
function asked(verb: string, participle: string, gerund: string): string[] {
  const plain = `(?: (?!know|why|was|were|been|is|got|if|whether|not|never|you|i\\b)[^ ]+){0,6}`;
  return [
    `(?:${OPENING}(?:${DOING})?(?!returns|refunds|\\w+ label)|${BY_WRITER}(?:${ASKING})(?: (?:${GLUE})){0,7} )(?:${verb}|${gerund})${TALKED_ABOUT}`,
    `(?<!your |the |my )(?:${verb}) (?:please|asap|would be|will do|is fine|is what i)`,
    `(?<=^(?:just |only )?an? (?:full )?)(?:${verb})(?=\\W*$)`,
    `(?:i am|i'm|we are|we're|i will be|i'll be)(?: now| also| hereby)? (?:${gerund})`,
    `(?:want|would like|needs?|(?:can|could) (?:i|we|you) (?:please )?(?:get|have)|please (?:get|have))${plain} (?:${participle})`,
    `(?:can|could|should|must|has to)${plain} be (?:${participle})`,
  ];
}

const REFUSE = [
  `(?:(?<!(?:can|could|did|why|still|have|has|had|was|were|does) )(?:not|never)|no longer)(?: really| actually| even)?`,
  `(?: (?:want|need|wish|like|asking|ask|looking|interested|trying|going|have|after|expect(?:ing)?|requesting|planning|bother))?`,
  `|no need|instead of|rather than|without|(?<!(?:still|why|got|had|received|is|was) )no|(?<=did )not (?:ask|want|mean|request)`,
].join('');
const refused = (verb: string) =>
  anyWords(
    `(?:${REFUSE})(?: (?:you|to|for|in|a|an|any|the|my|be|get|it|them|issue|process|full|\\w+ or)){0,5} (?:${verb})`,
  );

export const ENGLISH_DECLINES: Lexicon['declines'] = {
  refund: refused('refund(?:ing|ed|s)?|money back'),
  cancel: refused('cancel(?:l?ing|l?ation|l?ed)?'),
  return: refused(`return(?:ing|ed)?|send(?:ing)?${gap(3)} back`),
  exchange: refused('exchange|swap'),
  replace: refused('replace(?:ment|d)?|repair|(?:send(?:ing)? )?(?:another(?: one)?|(?:a )?new one)'),
  credit: refused(CREDIT),
};

export const ENGLISH_WISHES: Lexicon['wishes'] = {
  refund_status: anyWords(
    `(?:where(?: is| are)?|status (?:of|on)|news (?:on|of|about)|updates? (?:on|about)|waiting (?:for|on)|happened (?:to|with)|track|chasing|check(?: on)?|know about) (?:(?:my|the|our|a|that) )?(?:refunds?|money|reimbursement|return(?! polic)|cancellation)`,
    `(?:refund|return|cancellation) (?:status|update|pending|delayed)|refund (?:is|was|has been) (?:still )?(?:pending|delayed|late|missing)`,
    `(?:refund|money)${gap(5)} (?:${NOT}|yet to)${gap(2)} (?:arrived?|come|came|received|credited|processed|refunded|show(?:n|ed|ing)?|appeared|reached)`,
    `${NOT}(?: yet| still)? (?:receive|received|got|gotten|seen|had) (?:\\w+ )?(?:refund|money)|did not get (?:\\w+ )?(?:refund|money)`,
    `my return(?: parcel| package)? (?:was|has been|got) (?:delivered|received)|${NOT}(?: yet)? been refunded|still no refund|no refund yet`,
    `(?:when|how long)${gap(7)} (?:my refund|my money|the refund|be refunded|get refunded)`,
    `(?:has|have|did|was)${gap(5)} been refunded|(?:did|have) you (?:already )?(?:refund(?:ed)?|received? my return)`,
    `(?:i|we)(?:'ve| have| had)?(?: already| just)? (?:returned(?! (?:home|from|to))|(?:sent|posted|shipped|mailed)${gap(4)} back)`,
    `(?:was|were|been) (?:already )?(?:returned(?! to)|sent back)|already (?:refunded|returned)|you(?:'ve| have)? refunded`,
  ),
  cancel: anyWords(
    ...asked(
      `cancel|cancell?ation|call off|(?:stop|void) (?:(?:my|the|this) )?order`,
      'cancell?ed|called off',
      'cancell?ing',
    ),
    ...asked(
      `(?:remove|drop|delete|take)(?=${gap(6)} (?:from|off|out of)(?: of)? (?:(?:my|the|this) )?(?:order|${NUMBER}))`,
      'removed from (?:my |the )?order',
      'removing(?= the)',
    ),
  ),
  refund: anyWords(
    ...asked('refunds?|(?:money|cash|payment) back|pay me back|reimburse(?:ment)?', 'refunded|reimbursed', 'refunding'),
  ),
  return: anyWords(
    ...asked(
      `returns?|(?:send|ship|post|mail|take|give)(?! me| us)(?: (?!money|message|e-?mail|reply)[^ ]+){0,8} back`,
      'returned|sent back',
      `returning|sending${gap(6)} back`,
    ),
  ),
  exchange: anyWords(
    `(?<!(?:the|my|your|last) )(?:exchange|swap)|(?:want|like|need|get|have|be)${gap(6)} (?:exchanged|swapped)|exchanging|trade${gap(3)} for`,
    ...asked(
      `(?:change|switch)(?!${gap(8)} (?:address|payment|card|quantity|shipping|delivery|e-?mail|name))(?=${gap(9)} to |(?: the| my)? (?:size|colou?r))`,
      'changed to(?! that address)',
      'switching to',
    ),
    `(?:send|ship|want|need|like|get|have|(?<=(?:can|could) i |(?:like|want|need) to )go)(?: me| us)? (?:a different|a (?:bigger|smaller|larger)|(?:a |one |the next )?size (?:up|down))(?! (?:\\w+ )?(?:address|password|account|refund))`,
    `(?:can|could|may) (?:i|you) (?:get|have|send|make) (?:it|them|this|these|mine|the(?: \\w+){1,3}) (?:in |an? |in an? )(?:${OPTION}|\\d\\d?)`,
    `for (?:an? (?:different|bigger|smaller|larger|new)|another|(?:a )?size)(?! (?:reason|order|address|job|house|home))(?<=(?:return|back).{0,60})`,
  ),
  replace: anyWords(
    `(?<!(?:the|my|your|last|to buy a) )replace(?:ments?)?(?! (?:part|\\w+ for))|(?:want|like|need|get|have|be)${gap(6)} (?:replaced|resent)|re-?(?:send|ship)(?!${gap(3)} (?:e-?mail|link|code|label|tracking|confirmation|invoice|receipt))`,
    `(?:send|ship|want|need|like|get|have)(?: me| us| out)? (?:(?:a new one|new ones|another(?: one| pack| pair| set)?)(?= out| please| asap|\\W*$)|the (?:right|correct|missing) (?!address|tracking)\\w+|the ones? i ordered|what i ordered)`,
    `(?<=^|please |you |just )(?:send|ship|mail) (?:it|them|one)(?! back)(?: out| over| to me| again| now| please| asap)*(?=\\W*$)`,
  ),
  credit: anyWords(
    `(?<!(?:paid|pay|bought|used?|using|spend|spent)${gap(3)} |(?:my|the|your) )(?:${CREDIT})(?! (?:i|you|balance|code|was|has)\\b)`,
  ),
  change: anyWords(
    `(?:modify|amend)(?!${gap(3)} address)|repair(?:ed)?|(?:send|need|get)(?: me)? (?:a spare|a new|another)(?! (?:one|order|question|address|password|label)|\\W*$)|(?:the|my) (?:replacement|exchange)|replacement part`,
    `(?:change|update|switch|edit)(?: (?!on |about |of |for )\\w+){0,2} (?:payment|card|quantity|order|items?)(?! status|${gap(3)} address)`,
    `add${gap(7)} to (?:(?:my |the |this )?order|${NUMBER})`,
  ),
  address: anyWords(
    `(?:chang(?:e|ing)|updat(?:e|ing)|correct|edit|fix|switch|modify|amend)(?!${gap(2)} (?:e-?mail|default|account|billing|profile|user))${gap(4)} address(?:es)?|change of address|(?<=^)(?:it's|it is|it should be) that address(?=$)`,
    `(?:wrong|incorrect|new|different|another|old) (?!e-?mail|billing|default)(?:\\w+ )?address|(?<!mail )address (?:is|was) (?:wrong|incorrect)`,
    `(?<!(?:did|do|does) (?:you|it) |will it )(?:ship|send|deliver|go|redirect|change|be (?:sent|shipped|delivered))${gap(5)} to:?${gap(5)} that address`,
    `(?:ship|send|deliver|go)(?! back)${gap(3)} to my (?:work|office|\\w+'s)(?: \\w+)?(?= instead|\\W*$)`,
    `(?:forgot|left|missed|add)${gap(3)} (?:apt|apartment|unit|suite|flat) number`,
  ),
  redirect: anyWords(
    `redirect(?:ed)?|re-?route|reschedul\\w+|re-?deliver\\w*|(?:change|postpone|delay)${gap(2)} delivery(?! address)`,
  ),
  not_received: anyWords(
    `(?<!(?:can|could|will|would|do) )${NOT}(?: yet| still| even| actually| been| being)* (?:received?|got(?! (?:a|an|any|time)\\b)|gotten|arrived?|come(?! with)|came|delivered|reached|here|turn(?:ed)? up|show(?:n|ed)? up)`,
    `did not get (?:my|it|them|the|anything)|yet to (?:arrive|receive|be delivered)`,
    `nothing (?:has )?(?:arrived|came|come|here|was delivered|turned up)|(?:received|got) nothing|no sign of`,
    `(?:order|package|parcel|delivery|shipment)(?: ${NUMBER})? (?:is|was|has|went|got|seems)(?: been| gone| still| to be)? (?:missing(?! (?!since|for|in)[a-z\\d])|lost|stolen)`,
    `(?:missing|lost|stolen|stole)(?: my)? (?:order|package|parcel|delivery)(?! number)`,
    `(?:says?|said|shows?|showing|marked|scanned)${gap(4)} delivered`,
  ),
  where: anyWords(
    `where(?: the \\w+)?(?: is| are| has| did) (?:my|our|it|they|order|the ${PARCEL}|this|that|${NUMBER})`,
    `any word on|where (?:my|our|order|it|the ${PARCEL}|${NUMBER})|where is the${gap(3)} (?:i ordered|i bought|from|in order)`,
    `(?:(?<!the )track|tracking)(?! (?:suit|pants|record))|whereabouts|eta|in transit|out for delivery`,
    `(?:status|updates?|news|progress|happening|going on|happened|check)(?: (?:of|on|about|for|with|to))${gap(2)} (?:${PARCEL}|${NUMBER})|update on (?:each|both|it|them)`,
    `(?:order|delivery|shipping|shipment|${NUMBER}) (?:status|update|date|progress)|any (?:news|updates?)`,
    `when (?:will|would|is|are|does|do|can|should|it(?:'ll)?|they'?(?:re|ll)|they|my|the|order|i)${gap(6)} (?:arrive|arriving|deliver(?:ed)?|ship|shipping|be shipped|dispatch\\w*|come|coming|get(?:ting)? here|be here|leave|go out|be sent|reach|receive|(?:get|expect) (?:my|it|them|the|this|delivery|order))`,
    `(?<=^|^h[ei]\\w* |know if |check if )(?:has|have|did|is|was)${gap(4)} (?:ship|shipped|dispatched|been sent|gone out|been delivered|on its way|on the way)|is (?:my|it|the order)${gap(2)} coming`,
    `${NOT}(?: yet| still| even| been)* (?:shipped|dispatched|sent(?! (?:me|you|it back))|moved|moving|updated)`,
    `(?:still|been) waiting(?!${gap(3)} (?:reply|response|answer|call|hold))|delayed|overdue|(?:still|been) (?:processing|pending)|stuck (?:in|at|on) (?!the (?:box|lid))`,
    `(?:is|are|running|days?|weeks?|so|very) late|taking (?:so|too) long`,
    `(?:if|whether) (?:it|they|my \\w+|the \\w+)(?:'s| has| have| is| are) (?:shipped|been (?:shipped|sent|delivered)|on (?:its|the|their) way)(?<=(?:know|tell me|curious|wondering|check) .{0,50})`,
    `hurry|expedite|speed${gap(2)} up|(?:supposed|due|meant) to (?:arrive|be delivered|come|be here)|should have (?:arrived|come|been (?:delivered|here))`,
  ),
};
