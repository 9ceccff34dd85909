import type { Order } from '../api/client';

export type Address = NonNullable<Order['shippingAddress']>;

export const addressInOneLine = ({ name, line1, line2, city, region, postalCode, country }: Address): string =>
  [name, line1, line2, city, [region, postalCode].filter(Boolean).join(' '), country].filter(Boolean).join(', ');

export const variantName = (options: Readonly<Record<string, string>>): string => Object.values(options).join(' / ');
