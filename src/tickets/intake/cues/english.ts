import { anyWords, type Lexicon } from './lexicon.js';

/** Up to `n` words in between. */
const gap = (n: number) => `(?: [^ ]+){0,${n}}`;

const NOT = `(?:not|never|no|(?:has|have|had|did|does|do|is|was|were|are)n'?t)`;
const PARCEL =
  '(?:orders?|packages?|parcels?|pkg|items?|delivery|deliveries|shipments?|stuff|goods|products?|purchase)';
const REFUSE = `(?:(?:do ?n'?t|do not|no longer|not|never)(?: really| actually)?(?: (?:want|need|wish|like|asking|looking|interested|trying|going)(?: you)?(?: to| for| in)?)?|no need (?:to|for)|instead of|rather than|without|no)(?: (?:a|an|any|the|my|be|get|it|issue|process))*`;
const MONEY_BACK = `(?:money|cash|payment) back|pay me back|reimburs\\w*`;

export const ENGLISH: Lexicon = {
  wishes: {
    refund_status: anyWords(
      `(?:where(?:'?s| is| are)|status of|news (?:on|of|about)|update (?:on|about)|waiting (?:for|on)|happened to|track|chasing|check on) (?:\\w+ )?(?:refunds?|money|reimbursement|return)`,
      `refund (?:status|update|pending|delayed)`,
      `(?:refund|money)${gap(5)} (?:${NOT}|yet to)${gap(2)} (?:arrived?|come|came|received|credited|processed|show(?:n|ed|ing)?|appeared|reached)`,
      `${NOT}(?: yet| still)? (?:receive|received|got|get|gotten|seen|had) (?:\\w+ )?(?:refund|money)`,
      `${NOT}(?: yet)? been refunded`,
      `when${gap(5)} (?:my refund|my money|the refund|be refunded)`,
      `still no refund|(?:has|have|did|was)${gap(5)} been refunded|(?:did|have) you (?:already )?(?:refund(?:ed)?|received? my return)`,
    ),
    cancel: anyWords(
      `cancel(?:l?ing|l?ation|l)?`,
      `(?:want|like|need|get|have|be)${gap(4)} cancell?ed`,
      `call off`,
      `stop (?:my|the|this) order`,
    ),
    refund: anyWords(`refunds?|refunding`, `(?:want|like|need|get|be)${gap(4)} refunded`, MONEY_BACK),
    return: anyWords(`return(?:ing)?`, `(?:send|sending|ship|post|take)${gap(6)} back`),
    exchange: anyWords(
      `exchang(?:e|ed|ing)|swap(?:ped)?|replac(?:e|ed|ement|ing)|re-?send|re-?ship|repair(?:ed)?`,
      `(?:send|want|need|like|get)(?: me| us)? (?:a new|another|a different|the (?:right|correct|missing))`,
    ),
    change: anyWords(
      `modify|amend`,
      `(?:change|update|switch|edit)(?: \\w+){0,2} (?:payment|card|size|colou?r|quantity|order|items?)(?! status)`,
      `(?:add|remove)${gap(4)} (?:to|from) (?:my |the |this )?order`,
    ),
    redirect: anyWords(
      `(?:change|update|correct|edit|fix|switch)${gap(3)} addres+`,
      `(?:wrong|incorrect|new|different|another|old) (?:\\w+ )?addres+`,
      `redirect(?:ed)?|re-?route|reschedul\\w+|change${gap(2)} delivery`,
    ),
    not_received: anyWords(
      `${NOT}(?: yet| still| even| actually| been| being)* (?:rec[ei]{2}ved?|got|get|gotten|arrived?|come|came|delivered|here|turn(?:ed)? up|show(?:n|ed)? up)`,
      `nothing (?:has )?(?:arrived|came|come|here|was delivered)|(?:received|got) nothing|no sign of`,
      `${PARCEL}(?: [^ ]*\\d[^ ]*)? (?:is|was|are|has|went|got|seems)(?: been| gone| still)? (?:missing|lost|stolen)`,
      `(?:missing|lost|stolen)(?: my)? (?:order|package|parcel|delivery)`,
      `(?:says?|shows?|showing|marked)${gap(4)} delivered`,
    ),
    where: anyWords(
      `where(?:'?s| is| are| has| did) (?:my|our|it|they|order|the ${PARCEL}|this|that|[^ ]*\\d[^ ]*)`,
      `where${gap(4)} (?:is|are|went|got to)(?=\\W*$)`,
      `(?<=^|know |me )where (?:my|order|it)`,
      `track(?:ing)?|whereabouts|eta|in transit|out for delivery`,
      `(?:status|update|updates|news)(?: (?:of|on|about|for))${gap(2)} (?:${PARCEL}|[^ ]*\\d[^ ]*)`,
      `(?:order|delivery|shipping|shipment) (?:status|update|date)|any (?:news|updates?)`,
      `when${gap(7)} (?:arriv\\w+|deliver\\w*|ship(?:s|ped)?|dispatch\\w*|come|coming|get here|be here|be sent|receive|(?:get|expect) (?:my|it|them))`,
      `(?:has|have|did|is|was)${gap(4)} (?:shipped|dispatched|been sent|on its way)`,
      `${NOT}(?: yet| still| even| been)* (?:shipped|dispatched|sent|moved|moving|updated)`,
      `still waiting|been waiting|delayed|overdue|stuck|(?:is|are|running|days?|weeks?|so|very) late|taking (?:so|too) long`,
      `hurry|expedite|speed${gap(2)} up|(?:supposed|due|meant) to (?:arrive|be delivered|come)|should have (?:arrived|come|been delivered)`,
    ),
  },
  declines: {
    refund: anyWords(`(?<!still |why |got |had |received )${REFUSE} (?:refund(?:ing)?|money back)`),
    cancel: anyWords(`(?<!can |could |did |will |why )${REFUSE} cancel(?:l?ing|l?ation)?`),
    return: anyWords(`(?<!can |could |did |will |why )${REFUSE} (?:return(?:ing)?|send${gap(3)} back)`),
    exchange: anyWords(`${REFUSE} (?:exchange|replace(?:ment)?|swap|repair|another one|new one)`),
  },
  problems: {
    missing: anyWords(
      `missing(?! (?:a|an|its|some|one of its) )|left out|forgot to (?:send|include|pack)`,
      `${NOT}(?: been)? (?:included|in(?:side)? (?:the|my) (?:box|package|parcel))`,
    ),
    wrong: anyWords(
      `(?:sent|send|shipped|received|got|delivered|came|arrived|is|was|are|were|it's)(?: me| us)?(?: in| with)?(?: the| a)? (?:wrong|incorrect)(?! (?:\\w+ )?(?:addres+|house|number|order number|door|person|name))`,
      `(?<=^)wrong (?:item|size|colou?r|product|model)`,
      `not (?:what|the one) i ordered|not as described`,
    ),
    damaged: anyWords(
      `damaged?|broken?|cracked|shattered|smashed|crushed|dented|scratched|chipped|torn|ripped|bent|stained|snapped`,
      `faulty|defective|leak(?:s|ed|ing)|mou?ldy|spoiled|rotten|dead on arrival|in pieces|fell apart`,
      `(?:has|have|with|there's|is) an? (?:\\w+ )?(?:crack|dent|hole|chip|scratch|tear|defect)`,
      `(?:does ?n'?t|does not|do ?n'?t|do not|wo ?n'?t|will not) (?:work(?! for me)|turn on|switch on|charge(?! me)|start)`,
      `(?:not|stopped|is ?n'?t) (?:working|charging)`,
      `missing (?:a|an|its|some|one of its)`,
    ),
  },
  urgent: {
    safety: anyWords(
      `caught fire|(?:on|catch(?:es|ing)?|started a) fire|burst into flames|explod(?:ed|ing)|blew up|sparks?|spark(?:ed|ing)|(?:started|was|is) smoking`,
      `electric(?:al)? shock|shocked me|electrocut\\w+|injur(?:y|ed|ies)|(?:burn(?:ed|t)|cut|hurt) (?:me|my|his|her|our)\\w*`,
      `allergic reaction|poison(?:ed|ing)|chok(?:ed|ing)|hospital|made (?:me|us|my \\w+) (?:sick|ill)|(?:fire|safety) hazard|dangerous|unsafe`,
    ),
    legal_threat: anyWords(
      `lawyers?|solicitors?|attorneys?|lawsuit|legal (?:action|proceedings|advice)|small claims|to court|police`,
      `(?:will|to|i'll|we'll|gonna|shall) sue(?! [a-z]+son)|sue you|suing|trading standards|ombudsman|consumer protection|better business bureau`,
    ),
    chargeback: anyWords(
      `charge[ -]?backs?|disput(?:e|ed|ing) (?:the|this|that|my) (?:charge|payment|transaction)`,
      `(?:open|opened|file|filed|raise|raised|start|started|filing|opening) a (?:\\w+ )?dispute|dispute${gap(2)} with (?:my|the) (?:bank|card)`,
    ),
    asked_for_person: anyWords(
      `(?:speak|talk|chat|speaking|talking) (?:to|with)${gap(2)} (?:human|person|agent|someone|somebody|representative|manager|supervisor|operator)(?! (?:yesterday|earlier|last))`,
      `(?:want|need|get me|give me|connect me (?:to|with)|transfer me to|put me through to) (?:a|an|the|your) (?:real |live )?(?:human|person|agent|representative|manager|supervisor)`,
      `(?:real|live|actual) (?:human|person|agent)|(?:human|agent|manager) please`,
    ),
  },
  falseFriends: anyWords(
    `in return|return (?:my|the|a|your) calls?|return(?:ed)? (?:home|to sender|from)|noise[ -]cancell?\\w+|broken link|link is broken`,
    `${NOT}(?: at all| even)? (?:damaged|broken|cracked|faulty|defective|missing|wrong|damage)|nothing (?:is |was )?(?:damaged|broken|missing|wrong)`,
    `(?:web)?(?:site|page|link|app|code|coupon|login|checkout|tracking|button|password)(?: number)? (?:is |was |still )*(?:broken|not working|does ?n'?t work|does not work|is ?n'?t working)`,
  ),
  keeps: anyWords(
    `(?:is|are|was|were|works?|looks?|arrived|came)(?: all| both| just| perfectly)? (?:fine|ok|okay|perfect|great|good|intact|undamaged|lovely|safely)`,
    `keep(?:ing)?|can stay|(?<=^)(?:not|except|apart from|other than|excluding)`,
  ),
  withdraws: anyWords(
    `never ?mind|forget (?:it|that|about it)|(?:ignore|disregard) (?:my|that|this|the) ?(?:last|previous|earlier|above)? ?(?:message|e-?mail|request)?(?=\\W*$)`,
    `(?:cancel|withdraw) (?:my|the|that|this) (?:refund|return|cancellation|request)(?: request)?`,
    `(?:fine|ok|works|working|keep it|keep them) after all|(?:i|we)(?: just| have|'ve)? found (?:it|them|the (?:parcel|package))|all sorted|no longer an issue`,
    `(?:i'll|i will|decided to|i'd like to|want to) keep (?:it|them|the order|my order)(?! if)`,
  ),
  corrects: anyWords(`i meant?|correction|typo|actually|wrong (?:order )?number|my mistake|should (?:be|have been)`),
  conditional: anyWords(
    `if(?! (?:possible|so|you (?:can|could|would|don't mind|please|need)|i (?:can|could|may)|(?:it|that)(?:'s| is) (?:still )?(?:possible|ok)|it (?:has not|hasn't) (?:shipped|been)))(?<!(?:wondering|know|ask|asking|check|see|me) if)`,
    `otherwise|or else|or i(?:'ll| will)|unless|in case|(?:might|may) (?:want|need|have) to|thinking (?:about|of)|before i`,
  ),
  general: anyWords(
    `polic(?:y|ies)|window|terms|conditions`,
    `how (?:long|many days|much|quickly|soon) (?:do|does|is|are|can)`,
    `how (?:do|does|can|would) (?:returns?|refunds?|exchanges?|tracking|one)`,
    `(?:do|does|can) (?:you|your \\w+)(?: guys)? (?:offer|accept|allow|have|charge|provide|do|ship to|deliver to|take returns)`,
    `(?:return|cancel|exchange|refund|track|change) (?:an? (?:item|order|product|gift|purchase|parcel|package)|items|orders|products|sale items|something|things)`,
    `(?:are|is) (?:returns?|refunds?|exchanges?|shipping|delivery)|who pays|usually|normally|typically|in general|what happens`,
  ),
  question: anyWords(
    `(?<=^|^\\w+,? )(?:what|what's|whats|how|which|when|where|why|who|do|does|is|are|can|could|will|would|should)`,
    `wondering|(?:like|want|need) to know|tell me|(?:question|information|info|details) (?:about|on)`,
  ),
  complains: anyWords(
    `complain(?:t|ts|ing)?`,
    `rude(?:ly|ness)?|unprofessional|disrespectful|hung up on|insult\\w*|lied to`,
  ),
  upset: anyWords(
    `terrible|awful|horrible|appalling|disgust\\w+|disgrace\\w*|worst|pathetic|useless|ridiculous|unacceptable|outrageous|shocking|rubbish`,
    `disappoint\\w+|unhappy|not happy|furious|angry|frustrat\\w+|fed up|sick (?:and tired )?of|a joke|scam|never (?:\\w+ ){0,4}again`,
    `(?:poor|bad) (?:customer )?(?:service|quality|experience|support)`,
  ),
  thanks: anyWords(
    `thanks?|thank you|thx|ty|cheers|appreciated?|great|perfect|ok|okay|got it|awesome|brilliant|will do|sounds good|all good`,
  ),
  courtesy: anyWords(
    `hi|hello|hey|hiya|dear|good (?:morning|afternoon|evening|day)|there|team|support|anyone|anybody|is|are you|please|help`,
    `thank you|thanks?|thx|ty|cheers|many|so much|very much|a lot|much|again|really|i appreciate (?:it|that)|appreciated?`,
    `for (?:your|the|all your) (?:quick |fast |prompt )?(?:help|reply|response|update|time|assistance)|for (?:sorting|letting me know)(?: (?:it|that|this))?(?: out)?`,
    `great|perfect|ok|okay|got it|awesome|brilliant|will do|sounds good|all good|that'?s|that (?:is|helps|works|answers it)|bye|goodbye`,
    `(?:best|kind|warm) (?:regards|wishes)|regards|have a (?:nice|good|great|lovely) (?:day|weekend|one)|and|you too`,
  ),
};
