import { createHmac, randomBytes } from 'node:crypto';
import type { Credentials } from '../../api-client.js';
import { isCleartext } from '../../http.js';

export interface ApiKey {
  readonly consumerKey: string;
  readonly consumerSecret: string;
}

/**
 * WooCommerce reads Basic credentials when it believes that the request is HTTPS, and otherwise expects a signature.
 * A site on this machine may believe either, so there each is tried when the other is refused. The secret never
 * crosses a network unencrypted.
 */
export function woocommerceCredentials(key: ApiKey, site: URL): Credentials {
  const basic = `Basic ${Buffer.from(`${key.consumerKey}:${key.consumerSecret}`).toString('base64')}`;
  let signs = site.protocol === 'http:';
  return {
    headers: ({ method, url }) => ({ authorization: signs ? oauth(key, method, url) : basic }),
    ...(signs && !isCleartext(site) && { refused: ({ authorization }) => void (signs = authorization === basic) }),
  };
}

/** One-legged OAuth 1.0a (RFC 5849). A JSON body is not signed. */
function oauth({ consumerKey, consumerSecret }: ApiKey, method: string, url: URL): string {
  const proof = {
    oauth_consumer_key: consumerKey,
    oauth_nonce: randomBytes(16).toString('hex'),
    oauth_signature_method: 'HMAC-SHA256',
    oauth_timestamp: String(Math.floor(Date.now() / 1000)),
  };
  const parameters = [...url.searchParams, ...Object.entries(proof)]
    .toSorted(([a], [b]) => (a < b ? -1 : 1))
    .map((pair) => pair.map(encode).join('='));
  const signed = [method, url.origin + url.pathname, parameters.join('&')].map(encode).join('&');
  const signature = createHmac('sha256', `${consumerSecret}&`).update(signed).digest('base64');
  const fields = Object.entries({ ...proof, oauth_signature: signature });
  return `OAuth ${fields.map(([name, value]) => `${name}="${encode(value)}"`).join(', ')}`;
}

/** RFC 3986 escapes five characters more than `encodeURIComponent` does. */
const encode = (text: string) =>
  encodeURIComponent(text).replace(/[!'()*]/g, (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`);
