import { anyWords, gap } from '../lexicon.js';
import type { Topics } from '../lexicon.js';

const PARCEL = '(?:orders?|packages?|parcels?|shipments?|deliver(?:y|ies)|consignment|items?|goods|stuff)';

export const ENGLISH_TOPICS: Topics = {
  rules: anyWords(
    `polic(?:y|ies)|(?:cancell?ation|return|restocking) (?:fees?|charges?|penalt\\w+)|in (?:what|which) (?:cases?|situations?|circumstances)`,
    `(?:in|of) stock|restock\\w*|pre-?order|(?:shipping|shipments?|deliver(?:y|ies)?) (?:options?|methods?|charges?|fees?|costs?|areas?)`,
  ),
  refund: anyWords(
    `refund\\w*|return(?:s|ed|ing)?(?! to sender)|cancel\\w*|reimburs\\w+|money back|sen[dt]${gap(3)} back|rma`,
    `(?:ordered|bought|purchased)${gap(3)} (?:by (?:mistake|accident)|wrong|twice)|(?:accidentally|mistakenly) (?:ordered|bought|placed)`,
    `wrong (?:item|product|size|colou?r|one|thing|model)s?|(?:does|do|did) not fit|too (?:small|big|large|tight)|not as described|damaged?|defective|faulty`,
    `(?:do not|no longer) (?:want|need) (?:it|this|them|(?:my|the|this) ${PARCEL}|order|purchase)`,
  ),
  logistics: anyWords(
    `(?:my|our|this|the) (?:\\w+ )?(?:packages?|parcels?|shipments?|delivery(?! (?:driver|man|guy|charges?|fees?|costs?|options?))|consignment)|(?:a|your) (?:package|parcel)`,
    `${PARCEL}${gap(6)} (?:late|delay\\w*|arriv\\w+|deliver(?:ed)?|dispatch\\w*|shipped|early|earlier|sooner|faster|stuck|lost|held|pending|on hold|on time|coming)`,
    `(?:where|when|status|check|locate|find|expect\\w*|waiting)${gap(4)} (?:my|the|an?|this) (?:\\w+ )?${PARCEL}`,
    `delays?|(?:attempted|failed|missed|late) deliver\\w+|deliver\\w* (?:attempt\\w*|date|today|tomorrow|yesterday|details|slot|window)|(?:tried|failed?|attempt(?:ed)?) to deliver`,
    `(?:was|been|be|being|get|got) delivered|(?:will|may|to|should|would) (?:it )?arrive|depot|customs|sorting (?:office|facility)|(?:shipping|delivery) address|(?<!mail |ip )address (?:issue|change|problem)`,
    `(?:ordered|paid for)${gap(8)} (?:ago|still|next[ -]day|(?:one|two|same|\\d)[ -]day)|courier|waybill|time of arrival|awb|left (?:it )?(?:at|with) (?:a|my|the) neighbou?r`,
  ),
  complaint: anyWords(
    `legal action|solicitor|lawyer|sucks?|shit\\w*|crap\\w*|fuck\\w*|wtf|damn|bloody|pissed|stupid|idiots?|clowns?|liars?|lies?|lying|cheat\\w*|fraud\\w*|thie(?:f|ves)|rip[ -]?off|ripped off|claim against|ugh|smh|gross|nasty|hate|fail|nightmare|shambles|mess|ruined|waste\\w*`,
    `do better|sort (?:it|this|yourselves) out|get it together|thanks for nothing|lost a customer|never (?:trust|buy|shop|order|use|using|shopping|ordering)|last time i|going elsewhere|not (?:cool|ok|okay|good|great|fair|right|helpful)`,
    `no (?:response|reply|answer|help|apology)|no ?(?:one|body) (?:\\w+ ){0,2}(?:answer|repl|respond|help|care|call)\\w*|ignor(?:ed|ing)|on hold|unhelpful|misleading|false advertising|(?:third|fourth|fifth|3rd|4th|5th) time|yet again`,
    `(?:so|very|really|such|too) (?:a )?(?:bad|poor|slow|sad)|bad|poor|worse|customer services?(?! (?:number|hours|e-?mail|phone))|stale|inedible|tastes? (?:like|of|off)|out of date|seriously|how (?:hard|dare)`,
    `[^\\w]?(?:😡|🤬|😠|😤|👎|😒|🙄|😞|🤮|😩)`,
  ),
  other: anyWords(
    `accounts?|pin(?! ?code)|password|log(?:ging|ged)? ?(?:in|on|out)|sign(?:ing|ed)?[ -]?(?:in|up)|regist(?:er|ered|ration)|username|otp|verification code|unsubscribe|newsletter|profile`,
    `call cent(?:er|re)|(?:care|contact|phone|toll[ -]free|helpline) (?:number|no)|helpline|contact (?:you|details|support)|call (?:you|me)|customer care`,
    `seller|vendor|supplier|franchise|partner(?:ship)?|affiliate|sponsor\\w*|jobs?|hiring|careers?|vacanc\\w+|internship|dm|dms|well done|pass on|my thanks|kudos|shout ?out`,
    `who are you|are you (?:a )?(?:bot|robot|human|real)|your name|joke|weather`,
  ),
  faq: anyWords(
    `warrant(?:y|ies)|guarantee|invoices?|receipt|vat|prices?|pricing|costs?|fees?|discounts?|coupons?|promo\\w*|vouchers?|offers?|deals?|sale|gift ?cards?|cashback|loyalty|rewards?|points|ref+er\\w*|redeem|membership`,
    `payments?|pay (?:by|with|on)|cash on delivery|cod|instal?lments?|emi|(?:in|of) stock|restock\\w*|launch\\w*|black friday|sold out|availab\\w+|pre-?order|release date`,
    `stores?|shops?|showroom|branch|outlet|opening|international\\w*|abroad|overseas|(?:post|zip|pin) ?code|(?:shipping|delivery) (?:to|times?|charges?|options?|outside|out of|areas?)|free (?:shipping|delivery)`,
    `products?|siz(?:e|es|ing)|dimensions|materials?|ingredients?|allergens?|vegan|compatible|instructions|manual|install\\w*|how to|dosage|dose|side effects?|expir\\w+|genuine|authentic\\w*|original|fake|recommend\\w*|suggest\\w*|looking for|(?:want|like) to buy`,
  ),
};
