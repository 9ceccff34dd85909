import { anyWords, gap } from '../lexicon.js';
import type { Lexicon } from '../lexicon.js';
import { ENGLISH_DECLINES, ENGLISH_WISHES, PARCEL } from './wishes.js';

export const FAULTY =
  'damaged|broken|cracked|shattered|smashed|crushed|dented|scratched|chipped|torn|ripped|bent|stained|snapped|faulty|defective';
const ENDS = String.raw`(?=(?: (?:please|now|then|thanks|sorry|after all|anyway))*\W*$)`;
const STAFF = '(?:human(?: being)?|person|agent|representative|rep|manager|supervisor|operator|advis[eo]r)';
const BODY =
  '(?:hands?|fingers?|thumb|wrist|palm|arms?|face|skin|scalp|eyes?|foot|feet|toes?|legs?|knee|lips?|tongue|throat|gums?|mouth|head|neck|paws?|son|daughter|child|baby|toddler|kid|wife|husband|dog|cat)';
const BONE = '(?:wrists?|ankles?|collar ?bone|bones?|nose|hip|jaw|skull|tailbone)';
/** A part of a person, and not the start of a product's name, as in "my wrist strap". */
const ENDS_NAME = String.raw`(?=[^\w '-]|$| (?:and|on|in|when|while|with|at|as|so|but|after|because|from|now|open|last|this|yesterday|today|pretty|quite|which|i|the|-|\w+ly|\w{3,20}ing)(?![a-z]))`;
const LIMB = `(?:${BODY}|${BONE}|elbows?|shoulders?|ribs?|tooth|teeth|chin|shins?|knees|forehead|back)`;
const PERSON = `(?:i|we|he|she|(?:my|our) (?:son|daughter|child|kid|toddler|baby|wife|husband|partner|mother|mom|mum|father|dad))`;
const CARE = '(?:doctor|gp|dentist|dermatologist|pa?ediatrician|physio|clinic|hospital|er|a&e|urgent care|vet)';
const BANK =
  '(?:bank|(?:credit )?card (?:company|issuer|provider)|amex|american express|visa|mastercard|paypal|klarna)';
const HARM =
  '(?:injur\\w+|hurt|rash(?:es)?|hives|blisters?|(?:allergic )?reactions?|chok\\w+|fire|burns?|hazards?|bleeding|overheat\\w*|sprain\\w*(?: \\w+)?|fractures?|concussions?|whiplash|dislocat\\w+)';
const AUXILIARY =
  '(?:does(?! not)|is|are|can(?! not| send| provide| attach)|could|will(?! do| not)|should(?!.ve| have))';
const LEAD_IN = '(?:hi|hello|hey|also|and|but|or|so|then|ok|okay|please|btw|thanks|sorry|now)';

export const ENGLISH: Lexicon = {
  wishes: ENGLISH_WISHES,
  declines: ENGLISH_DECLINES,
  problems: {
    missing: anyWords(
      `missing|left out(?!side| in| on)|there (?:was|were|is|are) no${gap(3)} in(?:side)? (?:the|my) (?:box|package|parcel)|forgot to (?:send|include|pack)|only (?:received|got|sent)|(?:received|got|sent) only`,
      `not(?: been)? (?:included|in(?:side)? (?:the|my) (?:box|package|parcel))`,
    ),
    wrong: anyWords(
      `(?<!i )(?:sent|shipped|delivered|came|arrived)(?: me| us)?(?: in| with)?(?: the| a)? (?:wrong|incorrect)`,
      `(?:received|got|was sent)(?: the| a| an)? (?:wrong|incorrect)|(?<=^|^the |is the |was the )(?:wrong|incorrect) (?:item|product)s?`,
      `not (?:what|the one) i ordered|different (?:from|to|than) what i${gap(2)} ordered`,
      `(?:received|got|sent)${gap(5)} instead of`,
    ),
    damaged: anyWords(
      `${FAULTY}|(?<!am |i'm )broke|leak(?:s|ed|ing)|mou?ldy|spoiled|rotten|dead on arrival|(?:in|to) pieces|(?:fell|falling|came) apart`,
      `(?:has|have|had|with|there is) (?:an?|some) (?:\\w+ )?(?:crack|dent|hole|chip|scratch|tear|defect|stain|damage)(?:e?s)?`,
      `(?<!(?:i|we|you|that) )(?:does|do|did|will|would) not (?:even )?(?:work(?! (?:for|with|out|in|on|as))|turn on|switch on|power (?:on|up)|charge(?! (?:me|my|as))|start)`,
      `neither${gap(5)} (?:works?(?! (?:for|with|out|in|on|as))|(?:turns?|switch(?:es)?|powers?) on|charges?(?=\\W*$))|(?:not|stopped) (?:working(?! (?:for|out))|charging|turning on)`,
    ),
  },
  urgent: {
    safety: anyWords(
      `caught (?:on )?fire|(?:on|catch(?:es|ing)?|started a) fire|burst into flames|flames (?:shot|came)|explod(?:ed|ing)|blew up|spark(?:s|ed|ing)(?! joy)|(?:started|was|is|began) (?:to )?smok(?:e|ing)|overheat(?:s|ed|ing)|scorch(?:ed| marks?)`,
      `smoke (?:came|coming|comes)|(?:burning|burnt|melted|melting|gas)(?: \\w+)? smell|smell(?:s|ed|t)? (?:of |like )?(?:burning|burnt|gas)|(?:cord|cable|plug|battery|charger|wires?|adapter)${gap(3)} (?:hot|melt\\w+|swollen|swell\\w+|bulg\\w+)|(?:exposed|bare|live) wir\\w+`,
      `electric(?:al)? shock|(?:gave|got|gives)${gap(3)} an? (?:\\w+ )?(?:shock|zap|jolt)|(?:shocked|zapped) (?:me|him|her|my)|electrocut\\w+|injur(?:y|ed|ies)|(?:got|was|were) (?:hurt|burn(?:ed|t))`,
      `(?:burn(?:ed|t|s)|cut|hurt|sliced|pierced|gashed|bruised|stabbed) (?:me(?! off| a)|(?:my|him|her)self|(?:into |open )?(?:my|his|her|our) (?:[\\w']+ )?${BODY})|scald(?:ed|ing)|blister(?:s|ed|ing)(?! pack)|bleeding|bled(?! (?:in|on|all))|drew blood|concussion`,
      `(?:needed|needs?|got|had|required?|getting)(?: \\w+)? stitches|(?:a|an|nasty|itchy|red|skin) rash(?! (?:guard|vest|decision))|hives|broke out in|allergic reaction|anaphyla\\w+|epi-?pen|${BODY}${gap(2)} (?:swelled|swollen|burning)|(?:trouble|difficulty) breathing|could not breathe`,
      `poison(?:ed|ing)|chok(?:ed|ing)|gagg(?:ed|ing)|swallowed|vomit\\w*|threw up|throwing up|diarrh\\w+|seizure|(?:made|making) (?:me|us|him|her|my \\w+) (?:\\w+ )?(?:sick|ill)|(?:got|became|fell) (?:\\w+ )?(?:sick|ill) (?:after|from)`,
      `(?:went|go|taken|rushed|ended up|took \\w+(?: \\w+)?) (?:to|in|at) (?:the )?(?:hospital|er|a&e|vet|urgent care)|emergency (?:room|vet)|ambulance|(?:glass|metal|shards?|needle) in(?:side)? (?:the|my) (?:food|jar|tin|can|drink)`,
      `(?:broke|broken|cracked|chipped|twisted|tore|hurt|cut|grazed|scraped|skinned|banged|bumped|hit|smashed|split|crushed|nicked|punctured|bruised) (?:my|his|her|their|(?<=${PERSON} \\w+ )(?:an?|two|three)) (?:(?:\\w+'s|left|right|little|big|front|index) )?${LIMB}${ENDS_NAME}|(?:broken|twisted|bruised) ${BONE}${ENDS_NAME}|(?:my|his|her) (?:\\w+ )?${LIMB} (?:is|was|got|are|were) (?:\\w+ )?(?:broken|bruised|cut|sore from)`,
      `fractur\\w+${gap(3)} ${LIMB}${ENDS_NAME}|${LIMB}(?: (?:is|was|got|has|a|an|hairline|\\w+ly))* fractur\\w+|sprain(?:s|ed)?|dislocated|concussed|whiplash|lacerat\\w+|unconscious|knocked (?:me|him|her) out|black eye${ENDS_NAME}|(?:cuts?|gash|bruises?|burns?|wounds?) (?:on|to|in|across) (?:my|his|her) (?:\\w+ )?${LIMB}${ENDS_NAME}|in a (?:cast|sling)${ENDS_NAME}|on crutches|tetanus`,
      `${PERSON}(?: \\w+ly| then)? (?:fell(?: (?:off|down|over|hard|backwards?)|(?= and| on(?:to)? (?:the|my|his|her)|[.,!]|$))|crashed|wiped out|(?:slipped|tripped) and|(?:was|got) thrown (?:from|off the|to the))|(?:made|making|caus(?:ed|ing)) (?:me|him|her|my \\w+)(?: to)? (?:fall(?! in love| asleep)|crash|slip|trip)|(?:caused|had|took) an?(?: \\w+)? (?:crash|fall|tumble)${ENDS_NAME}|(?:went|flew|thrown|me|him|her) over the (?:handle ?)?bars|threw (?:me|him|her) (?:off the|to the)`,
      `(?:(?:had|needed|have|has) to (?:see|visit|call|go to)|(?:${PERSON}|and) (?:saw|visited|called|went to|spent${gap(3)} (?:at|in))|(?:took|take|taken|rushed) (?:him|her|me|my \\w+) to|(?:trip|visit) to|treated (?:at|by|in)|needed) (?:the |an? |my |our )?${CARE}${ENDS_NAME}|(?:hospital|er|a&e|urgent care) (?:says|said|confirmed|visit|bill)|${CARE} (?:says|said|thinks|confirmed) it(?:'s| is| was) (?:an? )?(?:broken|fractur\\w+|burn|infect\\w+|reaction)|(?:had|got|needed|needs?|for|getting) (?:an? )?x-?rays?${ENDS_NAME}|x-?rays? (?:show|confirm)\\w*|paramedics (?:came|were|had)|medical (?:attention|treatment|bills?)|called (?:911|999|112)`,
      `(?:fire|safety|health) (?:hazard|risk)|dangerous(?! goods)|unsafe|(?:collapsed|gave way|tipped over|fell)${gap(2)} (?:under|on(?:to)?) (?:me|him|her|my ${BODY})|brakes? failed`,
    ),
    legal_threat: anyWords(
      `(?:my|our|(?:contact|call|consult|hir|involv|instruct|retain|get|see)\\w* an?|(?:to|with|from) an?) (?:lawyers?|solicitors?|attorneys?)|attorney general|lawsuit|legal (?:action|proceedings|advice|steps|counsel)|letter before (?:action|claim)|small claims`,
      `(?:to|in) court(?! (?:st|street|road|rd|lane|house|shoes?))|(?:call|calling|contact|contacting|to|involve|involving) the police(?! station)|police report`,
      `(?:will|going to|i'll|we'll|shall|may|might) sue|sue (?:you|your)|suing|trading standards|ombudsman|consumer protection|better business bureau|bbb|(?:to|with) the ftc`,
    ),
    chargeback: anyWords(
      `charge[ -]?backs?|charge it back|(?:disput|revers|contest)(?:e|ed|ing)? (?:the|this|that|my) (?:charge|payment|transaction)s?|(?:will|i'll|going to) dispute|section 75`,
      `(?:open|fil|rais|start)(?:e|ed|ing)? a (?:\\w+ )?dispute|(?:disput\\w+|claim|case|take (?:it|this) up)${gap(2)} with (?:my |the )?(?:${BANK}|card|credit)|paypal (?:claim|dispute)`,
      `${BANK}${gap(3)} (?:reverse|dispute|claw)|(?:or|otherwise) (?:i will|i'll)(?: have to)? (?:call|contact|go to|go through) (?:my )?${BANK}`,
    ),
    asked_for_person: anyWords(
      `(?<!(?:not need to|no need to|not want to|was|after|been) )(?:speak|talk|chat|speaking|talking) (?:to|with)${gap(2)} (?:${STAFF}|someone|somebody)`,
      `(?<!not )(?:want|need|get me|give me|connect(?: me)? (?:to|with)|transfer(?: me)? to|put me through to|escalate${gap(1)} to) (?:a|an|the|your) (?:real |live )?${STAFF}`,
      `(?:real|live|actual) (?:human|person|agent)|${STAFF} please|(?<=^)${STAFF}(?=\\W*$)`,
    ),
  },
  harmless: anyWords(
    `(?:is|are) (?:it|this|that|they|these|there|(?:the|your)(?: \\w+){1,3})(?: (?!is|was|are)[\\w']+){0,4} (?:dangerous|unsafe|(?:choking|fire|safety|health) (?:hazard|risk))(?=[^.!?]{0,80}(?:\\?|$))`,
    `(?:will|would|could|can|does|do|might)(?: not)? (?:it|they|(?:this|these|the|your)(?: \\w+){0,3}) (?:ever |not )?(?:cause|catch|give|trigger|get|be a|pose)(?: [\\w']+){1,5}`,
    `(?:prevents?|avoid|(?:risk|chance|history|case) of|prone to|(?:good|safe|suitable|ok|okay) (?:for|on|with)|helps?(?: with)?|protects? (?:against|from)|recovering from|treat|soothe|worried about|tend to get|not want(?: to)?)(?: \\w+){0,3} ${HARM}(?: hazard| risk)?`,
    `(?:no ?one|nobody|not|no|never)(?: (?:was|were|got|a|an|any|been|had))* (?:${HARM}|dangerous|unsafe)|(?:knee|back|shoulder|ankle|sports|old|personal|running) injur\\w+|(?:colou?rs?|dye|ink|paint|print)${gap(2)} (?:bleeding|bled|blister\\w+)`,
    `(?:broke|fractured|sprained|dislocated|injured|hurt|tore|crashed|fell)(?: (?!bought|ordered|got)\\w+){0,4} (?:years? ago|last year|as a (?:kid|child|teen))(?![^.!?]{0,80}(?:when|because|your))|(?:years ago|last year),? i \\w+ my \\w+(?![^.!?]{0,80}(?:when|because|your))|(?:old|previous|past|healed) (?:\\w+ )?(?:fracture|sprain|concussion)s?|if ${PERSON}(?: ever)? (?:fell|crashed|had a \\w+)|if this is an?(?: \\w+)? emergency[^.!?]{0,100}`,
    `(?:for|is|am|i'm|as) (?:my|our|an?) (?:lawyer|solicitor|attorney)(?! to)|(?:lawyer|solicitor|attorney)'s office|not (?:want to|going to|planning to|be)${gap(2)} (?:chargeback|dispute|sue|legal action)|choked up`,
  ),
  unsolicited: anyWords(
    `seo|backlinks?|guest posts?|(?:organic|more|website) (?:traffic|revenue|leads)|(?:first|top) page of google|lead generation|conversion rates?|(?:boost|grow|increase|double|scale) your (?:sales|revenue|traffic|business|brand|store)|our (?:agency|services|platform|clients|factory)|case stud(?:y|ies)`,
    `we (?:have )?help(?:ed)? (?:\\w+ ){0,4}(?:brands?|stores?|businesses|companies|merchants)|(?:quick|short|brief|\\d\\d[ -]min\\w*) (?:call|chat|demo)|book a (?:call|demo)|free (?:audit|trial|consultation|quote)|opt[ -]out|to unsubscribe|business (?:loan|funding)|pre-?approved`,
    `we are (?:an? )?(?:\\w+ ){0,2}(?:manufacturer|factory|supplier|agency|exporter)|moq|oem|factory (?:direct|price)|(?:our|my) (?:catalog(?:ue)?|price list|portfolio)|purchasing manager|dear (?:business|store|website) owner`,
    `you(?: have|'ve) (?:been selected|won)|unclaimed|claim your|(?:verify|confirm) your (?:\\w+ )?(?:account|identity|password|address)|will be (?:suspended|deactivated)|click (?:here|the link|below)|lottery|inheritance|beneficiary|guaranteed (?:returns|profit)`,
    `out of (?:the )?office|on (?:annual|parental|maternity) leave|limited access to (?:my )?e-?mail|for (?:anything )?urgent|(?:upon|on) my return|automat(?:ic|ed) (?:reply|response|message)|(?:mailbox|inbox) is not monitored|do not reply to this|user unknown|(?:message|e-?mail) could not be delivered|5\\.[1-7]\\.\\d`,
  ),
  bought: anyWords(
    `(?:my|our) (?:\\w+ )?(?:orders?|parcel|package|purchase|refund|delivery)|(?:i|we)(?: have|'ve| just)? (?:bought|ordered|purchased|paid|received|got)|is (?:this|it|that) (?:really )?(?:from you|real|genuine|a scam|legit)|do you (?:sell|stock|carry|ship)|(?:like|want) to (?:buy|order)`,
  ),
  falseFriends: anyWords(
    `in return|return${gap(3)} to (?:me|us)|return (?:my|the|a|your) (?:call|e-?mail|message)s?|return(?:ing)? (?:home|to (?:work|sender|your|the (?:shop|store|office)))|return(?:ing)? from (?:holiday|vacation|work|a trip|my trip)|returning customer|noise[ -]cancell?\\w+`,
    `(?:not|never|nothing|none|neither|no)(?: (?:at all|even|really|is|was|are|were|of them|of it|look|seem|arrive|been|actually|\\w+ or)){0,3} (?:${FAULTY}|missing|wrong|damage)|(?:neither|none)${gap(4)} (?:is|are|was|were|arrived|came) (?:${FAULTY}|missing)`,
    `(?:(?:web)?site|page|link|app|code|coupon|voucher|login|checkout|password|label|portal|form|chat)(?: number)? (?:is |was |still )*(?:broken|missing|not working|(?:does|did|will) not work)|broken (?:link|english|promises?)`,
    `(?:not|never)(?: yet)? (?:received?|got|get)(?: (?:a|an|any|the|my|your|order))* (?:confirmation|e-?mail|reply|response|answer|code|otp|invoice|receipt|call)`,
    `cancel(?:l?ing)?(?: (?:all|any|of|my|the|our))*(?: (?!order|it\\b|this|from|on)[a-z]+){0,2} (?:account|subscription|membership|newsletter|plan|auto-?ship|renewal|card|trip|holiday|appointment|(?:future|further|recurring|upcoming) \\w+)s?`,
    `(?:am i|i am|i'm) missing something|wrong (?:order )?number|(?<=wrong )(?:house|door|person|name)`,
  ),
  adjusts: anyWords(
    `partial(?:ly)? refund\\w*|(?:charged|billed|paid|debited)(?: me)? (?:twice|two times|double|too much)|double[ -]charged?|overcharged?|price (?:difference|adjustment)`,
    `(?:refund\\w*|reimburse\\w*|back)(?: (?:me|us|of|for|on|the|my|just|only|extra|express))* (?:shipping|postage|delivery|difference|tax|vat|half|discount|[$€£]\\s?\\d[\\d.,]*|\\d[\\d.]* ?(?:%|percent|dollars|euros|pounds))`,
    `(?:[$€£]\\d[\\d.,]*|\\d{1,3}%|shipping|postage)(?: (?:fees?|costs?|charges?))? (?:refund(?:ed)?|back)`,
    `(?:want|like|prefer|for|as|take|give me|have|get)(?: an?| some)? compensation`,
  ),
  acts: anyWords(`cancel\\w*|refund\\w*|return\\w*|money back|sen[dt]${gap(3)} back`),
  hedges: anyWords(
    `(?:i|we|my \\w+)(?: have|'ve)?(?: accidentally)? (?:dropped|knocked|spilled|spilt|sat on|stepped on|chewed|(?:broke|cracked|scratched|damaged|tore|ripped|smashed) (?:it|the|my|one))|my (?:own )?fault|broke my|supposedly|looked|seemed|(?:it|they) (?:is|are|looks?|seems?|still works?|works?) (?:fine|ok|okay)|by accident`,
    `letting you know|(?:wanted|thought i would|just) (?:to )?let you know|you should know|fyi|for your information|just feedback|no big deal|not a (?:big deal|problem)|do not mind|can live with`,
    `no action|nothing (?:needed|to do)|not (?:need|want) anything|(?:fix|fixed|glue|glued|mend|reset|troubleshoot)|keep(?:ing)? (?:it|them)|can i buy|do you sell|discount|warranty|elsewhere|another (?:shop|store)`,
  ),
  keeps: anyWords(
    `(?:is|are|was|were|'s|works?|looks?|fits?|arrived|came)(?: all| both| just| perfectly| really| absolutely)? (?:fine|ok|okay|perfect(?:ly)?|great|good|nice|intact|undamaged|lovely|safely|beautiful|correct|well)`,
    `keep(?:ing)?|can stay|(?<!not |would )(?:love|happy with)|i (?:really )?like the|still (?:want|need)(?! to| a)|leave${gap(3)} (?:alone|as it is)`,
    `(?<=^(?:just )?)(?:not(?= (?:the|my|that|this|order)\\b| \\S*\\d| \\w+\\W*$)|except|apart from|other than|aside from|besides|excluding|minus|never ?mind|forget(?: about)?|ignore)`,
  ),
  withdraws: anyWords(
    `(?:never ?mind|nvm|(?:forget|scratch)(?: about)? (?:it|that|this))(?=(?: (?:about )?(?:it|that|this|the refund|the return|then|now|please))*\\W*$| i\\b)`,
    `(?:ignore|disregard)(?: (?:my|that|this|the|last|previous|earlier|above|message|e-?mail|request|it))*${ENDS}`,
    `(?:cancel|withdraw|stop) (?:my|the|that|this) (?:refund|return|cancellation|request)(?: request)?|take (?:that|it) back(?<=i take \\w+ back)`,
    `(?:fine|ok|works|working|keep it|keep them) after all|(?:works|working|fine)(?: fine)? (?:now|again)|now (?:it )?works|got it (?:working|to work)`,
    `(?:i|we)(?: just| have|'ve)? found (?:it|them|the (?:parcel|package))(?:${ENDS}|(?= (?:in|under|behind|inside|at the)\\b))|(?<!never |not )(?:it|they) (?:has |have |just |finally )*turned up${ENDS}`,
    `all sorted|no longer an issue|(?:problem|issue) (?:is )?(?:solved|resolved)|false alarm|just kidding|(?<=^)(?:no,? thanks|found (?:it|them))${ENDS}`,
  ),
  relents: anyWords(
    `changed my mind${ENDS}|keep (?:it|them|everything|the order|my order)|still want (?:it|them|the order)|leave it|no need${ENDS}|hold (?:off|on)`,
    `(?<=^)(?:please )?do not(?: do (?:it|that|anything)| bother)?(?: yet)?${ENDS}|(?:want|like|need) (?:it|them) after all|wrong (?:shop|store|company)`,
    `(?:ship|send) it (?:anyway|as (?:is|planned))`,
    `(?:it|they|${PARCEL}) (?:has |have )?(?:just|finally|now) (?:arrived|came|been delivered)${ENDS}`,
  ),
  wavers: anyWords(`(?<=^)(?:wait|stop|no|cancel that)${ENDS}|my (?:mistake|bad)|second thoughts?|undo`),
  corrects: anyWords(
    `i meant?|correction|typo|oops|(?<=^|^\\w+,? )actually|second thoughts?|make that|wrong (?:order )?number|my (?:mistake|bad)|should (?:be|read)(?! (?:here|refunded|cancel))|instead(?! of)`,
    `(?<=^sorry,? |^no,? )(?:it is|it's|it was|not)|(?:right|correct) (?:order|number|one) is`,
  ),
  adds: anyWords(`also|too(?=\\W*$)|as well|same (?:for|with|goes)|in addition|separately|(?<=^)(?:and|plus)`),
  conditional: anyWords(
    `(?<!(?:wonder|wondering|wondered|know|ask|asking|check|see|me|grateful|appreciate it|great|sorry|even|as) )if(?! (?:at all |still )?(?:possible|so|you (?:can(?! not)|could|would|do not mind|please|need)|i (?:can(?! not)|could|may)|(?:it|that)(?:'s| is) (?:still )?(?:possible|ok|okay|not too late)))`,
    `otherwise|or else|or (?:i|we)(?:'ll| will| want| would)|unless|in case|in the event|suppose|before i|(?:once|when|after) (?:it|they) (?:arrives?|comes?|gets? here)|should (?:it|they)`,
    `might|may (?:want|need|have|be|return|cancel)|maybe|perhaps|thinking (?:about|of)|considering|tempted|not (?:sure|think|decided)|whether to|(?:was|were) (?:going|about|planning) to|almost(?= cancel| return)`,
    `(?:i|we) (?:thought|hope (?!you|to|this (?:e-?mail|message)))|hopefully|worried|make sure|ensure|avoid|prevent|reviews? (?:say|said)|(?:says?|said|reads?):? ["“](?=.*(?:cancel|re[ft]u))\\w*`,
    `last (?:time|year)|in the past|(?:my|our|the) (?:old|previous)|(?:my \\w+|he|she|they|you|someone) (?:said|says|suggested|told me)(?! (?:it|the|my))`,
  ),
  unlessShipped: anyWords(
    `(?:if|as long as|provided) (?:it|this|they|that|(?:the |my )?order(?: \\S*\\d)?|\\S*\\d)(?:'s| has| have| is) (?:not (?:yet |already )?(?:been )?(?:shipped|dispatched|sent|gone|left)(?: out)?(?: yet| already)?|still (?:pending|unshipped))`,
  ),
  ifShipped: anyWords(`(?<=^)(?:otherwise|if (?:it|they)(?:'s| has| have| is)(?=,| already| shipped| gone| too late))`),
  inPlace: anyWords(
    `(?<=(?:exchang|swap|switch|chang|replac|trad)\\w{0,4}\\b.{0,90} )(?:for|to|into|with)(?= (?!me\\b|order|my order|#))`,
    `(?<=(?:get|have|send|make) (?:it|them|this|these|mine|the(?: \\w+){1,3}) )(?:in(?= (?!order|my|#))|an?)|(?<=get |have |go |send (?:me )?)(?:a |one |the next )?size`,
  ),
  reasons: anyWords(
    `(?:too|so|bit|little|runs?|very|quite|way) (?:small|large|big|long|short|dark|light|wide)|(?:instead of|rather than)(?: [\\w.]+){1,3}|\\S*\\d{4}\\S*|ugh|hmm+|difference`,
  ),
  lacksUnit: anyWords(
    `(?:forgot|left|missed|add|missing)${gap(4)} (?:apt|apartment|unit|suite|flat) (?:number|no|#|\\d+)`,
  ),
  agrees: anyWords(`(?<=^)(?:yes|yeah|yep|sure|correct|that one|that works)`),
  requests: anyWords(
    `please|kindly|(?:can|could|would|will) (?:you|someone)|(?:can|could|may) (?:i|we)|(?:can|could)${gap(3)} be|(?:i|we)(?: would| will|'ll)?(?: also| still| just| really)? (?:want|need|prefer|rather|expect)|would(?: \\w+)? (?:like|love)|(?:should|must|needs? to|has to|have to) (?:be|go)`,
    `(?<=^|^also |^just )(?:send|add|remove|change|make|put|give|hold|leave|update|switch|include|use|ship|move|do the same|same (?:for|goes))`,
  ),
  qualifies: anyWords(
    `(?<!(?:wonder|wondering|wondered|know|ask|check|see|me|grateful|appreciate it|great|sorry|even|as) )if|unless|otherwise|condition that|one condition|as long as|provided|only when|whichever|depending|failing that|in that case|cheapest|(?:most|least|more|less) expensive|(?:first|second) choice`,
  ),
  routine: anyWords(
    `if (?:at all |still )?(?:possible|so|needed|necessary|you (?:can|could|would|do not mind|please|need|want|like)(?! not)(?: \\w+)?|i (?:can|could|may)(?! not)|(?:it|that)(?:'s| is) (?:still )?(?:possible|ok|okay|not too late)|(?:it|that) helps)`,
    `(?:please |kindly )?(?:(?:can|could|would) (?:you|someone) (?:please |just )*|(?:i )?(?:would |just |still )*(?:like|want|need) (?:to )?)?(?:help|advise|make sure|tell me|check|look into|sort|confirm|know|let me know|tell me|find attached|see (?:the )?(?:attached|photo)|(?:send|e-?mail|give)?(?: ?(?:me|us|a|the|return|prepaid|shipping))* ?(?:label|instructions))`,
    `(?:please|kindly)(?=\\W*$)|(?:i|we) (?:\\w+ )?(?:need|want) (?:it|them|this)(?: (?:for|by|before)|(?=\\W*$))|(?:should|must|to) be (?:here|delivered|there)`,
  ),
  chases: anyWords(
    `what is the (?:hold ?up|delay|deal|story)|what gives|(?<=^)(?:is (?:this|that) )?normal|should i (?:be )?worr\\w+|(?:how long|when) (?:is|does|will|should) (?:it|this|that)(?: supposed to| going to| usually)? (?:take|show up)(?=\\W*$)|(?:give it a|a little) (?:nudge|push)|chase (?:it|this|them)|(?:send|give)${gap(4)} (?:usps|ups|fedex|dhl|carrier|parcel) number`,
  ),
  passOn: {
    invoice: anyWords(`(?:send|need|want|get|have|issue|like|e-?mail|provide)${gap(4)} (?:invoice|vat receipt)`),
    subscription: anyWords(
      `(?:cancel|pause|skip|stop|end|change|resume)(?: (?!order|from|on)[a-z]+){0,4} (?:subscription|membership|auto-?ship|(?:future|recurring) (?:orders|deliveries|shipments|boxes))`,
    ),
    account: anyWords(
      `(?:delete|close|merge|move|update|change)${gap(2)} (?:account|profile|e-?mail address)|(?:default|account|billing|profile|user) address|address (?:on|in|of) (?:my|the) (?:account|profile)`,
    ),
    price: anyWords(
      `price (?:match|adjustment)|forgot${gap(4)} (?:code|coupon|discount|voucher)|(?:apply|honou?r)${gap(3)} (?:code|coupon|discount)`,
    ),
  },
  enquires: anyWords(
    `(?<=^|know |tell me |ask |explain )(?:why|when|who|which|where|what(?! i)|how (?:long|much|many|soon|come)|did|has|(?:do|would|will) (?:i|we) (?:have|need|get|be)|should i|am i)`,
    `eligible|(?:refund|return)able`,
  ),
  general: anyWords(
    `polic(?:y|ies)|(?:return|refund|cancellation) (?:window|period|process)|terms|conditions`,
    `how (?:long|many days|much|quickly|soon|fast) (?:do|does|is(?! (?:my|the|it|parcel))|are|can)(?!${gap(5)} my )`,
    `how (?:do|does|can|would) (?:returns?|refunds?|exchanges?|tracking|one)`,
    `(?:do|does) (?:you|your \\w+)(?: guys)? (?:offer|accept|allow|have(?! (?:an? |any |the )?(?:update|news|tracking|eta))|charge|provide|give|do|sell|ship|deliver|take)|can you (?:ship|deliver) to`,
    `(?:return|cancel|exchange|refund|track|change)(?: on| for)? (?:an? (?:\\w+ )?(?:item|order|product|gift|purchase|parcel|package)|(?:(?!my|the|both)\\w+ )?(?:items|orders|products|goods|things)|something|anything)(?! (?:i|from|in)\\b)`,
    `(?:are|is|can) (?:returns?|refunds?|exchanges?|shipping|delivery|(?:(?!my|the)\\w+ )?(?:items|products|orders))|who pays|usually|normally|typically|in general|what happens|what if`,
  ),
  particular: anyWords(`my(?! money)|our|this|these|that|those|it(?! possible)|them|the|i (?:bought|ordered|received)`),
  question: anyWords(
    `(?<=^|^\\w+,? )(?:what|how|which|when (?:is|are|will|do|does|can)|where|why|who|am i|do (?:you|i|they|we)|would (?:you|it)|any chance)`,
    // The one word before such a verb is its subject, as in "it is a present", unless it only leads in or another follows.
    `(?<=^|^\\w+, |^${LEAD_IN} )${AUXILIARY}|(?<=^\\w+ )${AUXILIARY} (?:i|we|you|it|they|there)`,
    `wondering|(?:like|want|wanted|need) to know|tell me|(?:question|query|information|info|details) (?:about|on|regarding)`,
  ),
  complains: anyWords(
    `(?<!no |not a |not |not to )complain(?:t|ts|ing)?`,
    `rude(?:ly|ness)?|unprofessional|disrespectful|hung up on|insult\\w*|lied to`,
  ),
  upset: anyWords(
    `terrible|awful|horrible|horrendous|appall\\w+|disgust\\w+|disgrace\\w*|worst|pathetic|useless|ridiculous|unacceptable|outrageous|shocking|rubbish|abysmal|atrocious|dreadful`,
    `disappoint\\w+|unhappy|dissatisfied|not (?:happy|impressed|satisfied|good enough|acceptable)|furious|angry|annoy\\w+|upset|frustrat\\w+|fed up|sick (?:and tired )?of|a joke|scam|never (?:\\w+ ){0,4}again`,
    `(?:poor|bad|lousy|shoddy) (?:customer )?(?:service|quality|experience|support)|incompeten\\w+|shame\\w*`,
  ),
  thanks: anyWords(
    `thanks?|thank you|thx|ty|cheers|appreciated?|great|perfect|ok|okay|got it|awesome|brilliant|will do|sounds good|all good|noted|understood`,
  ),
  courtesy: anyWords(
    `(?:thanks|thank you)(?: so much| very much| a lot| again)? for (?:the|your|my|all your|all the)(?: \\w+)? (?:help|reply|response|update|time|assistance|refund|info|information|answer|service|support)`,
    `for (?:sorting|letting me know|helping|getting back to me|checking|explaining|clarifying)(?: (?:it|that|this|me))?(?: out)?(?: so (?:quickly|fast))?`,
    `hi|hello|hey|hiya|dear|good (?:morning|afternoon|evening|day)|how are you|there|team|support|anyone|anybody|are you|(?:can|could) you help(?: me)?|i need help|i have a question|please|help`,
    `thank you|thanks?|thx|ty|cheers|many|so much|very much|a lot|much|again|really|i appreciate (?:it|that|your help)|appreciated?|you(?:'ve| have) been(?: very| so)? helpful`,
    `great|perfect|ok|okay|got it|awesome|brilliant|wonderful|excellent|lovely|cool|noted|understood|will do|sounds good|all good|all set|(?:it|they|(?:the )?refund) (?:came|arrived|showed up)(?: today| this morning)?|(?:i )?love (?:it|them)|(?:it(?:'s| is)?|they(?:'re| are)?|everything(?: is)?)? ?(?:(?:fits?|works?|looks?) )?(?:so |just |absolutely )?(?:gorgeous|beautiful(?:ly)?|perfectly|fantastic|amazing)|(?:it |they )?(?:fits?|works?|looks?|it's|they're) (?:great|perfect|lovely|wonderful)|that(?:'s| is| was)(?: all| helpful)?|that (?:helps|works|answers it)|is|bye|goodbye`,
    `(?:best|kind|warm) (?:regards|wishes)|regards|have a (?:nice|good|great|lovely) (?:day|weekend|one)|and|you too`,
  ),
};
