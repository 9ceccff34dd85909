import { expect, it } from 'vitest';
import { nameToGreet } from './greeting.js';

it.each([
  ['Noor Haddad', 'Noor'],
  ['Noor', 'Noor'],
  ['Haddad, Noor', 'Noor'],
  ['Noor Haddad, PhD', 'Noor'],
  ['Prof. Dr. Noor Haddad', 'Noor'],
  ['Jean-Luc O’Neil', 'Jean-Luc'],
  ['Mrs Haddad', undefined],
  ['N. Haddad', undefined],
  ['HADDAD Noor', undefined],
  ['n.haddad', undefined],
  ['nhaddad', undefined],
  ['noor@shop.example', undefined],
  ['Haddad Trading Ltd', undefined],
  ['Guest', undefined],
  ['Visit evil.example now', undefined],
  ['林小雨', undefined],
  [undefined, undefined],
])('greets %s as %s', (name, greeted) => expect(nameToGreet(name, 'en')).toBe(greeted));

it('greets by the whole name in Chinese', () => expect(nameToGreet('林小雨', 'zh')).toBe('林小雨'));
