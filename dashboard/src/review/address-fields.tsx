import { useState } from 'react';
import type { Order, Schemas } from '../api/client';
import { useWords } from '../i18n/words';
import { addressInOneLine } from '../i18n/order-words';
import { fieldOf } from '../ui/dialog';
import { Select } from '../ui/select';

export const ADDRESS_PARTS = ['name', 'line1', 'line2', 'city', 'region', 'postalCode', 'country'] as const;

export function addressIn(form: FormData, orders: readonly Order[]): Schemas['AddressBody'] {
  const parts = ADDRESS_PARTS.map((part) => [part, fieldOf(form, part).trim()]).filter(([, text]) => text);
  return { orderNumber: orders[Number(fieldOf(form, 'order'))]!.number, address: Object.fromEntries(parts) };
}

/** `orders` are those for which another address is asked for. The fields start as it was read. */
export function AddressFields({ orders }: { orders: readonly Order[] }) {
  const t = useWords().review;
  const [chosen, setChosen] = useState('0');
  const { newAddress, shippingAddress: old } = orders[Number(chosen)]!;
  const start = { name: old?.name, country: old?.country, ...newAddress };
  const needed = ['line1', 'city', 'country', ...(old?.postalCode ? ['postalCode'] : [])];
  return (
    <>
      {orders.length > 1 && (
        <label className="field">
          {t.orderNumber}
          <Select
            name="order"
            options={Object.fromEntries(orders.map(({ number }, index) => [index, number]))}
            value={chosen}
            onPick={setChosen}
          />
        </label>
      )}
      {old && <p className="muted">{t.goesTo(addressInOneLine(old))}</p>}
      <div className="address-fields">
        {ADDRESS_PARTS.map((part) => (
          <label key={`${chosen} ${part}`} className="field">
            {t.addressParts[part]}
            <input
              name={part}
              defaultValue={start[part]}
              required={needed.includes(part)}
              maxLength={part === 'country' ? 2 : 200}
              autoComplete="off"
            />
          </label>
        ))}
      </div>
    </>
  );
}
