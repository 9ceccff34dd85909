import { Inject, Injectable } from '@nestjs/common';
import { HELPDESKS } from '../../connectors/helpdesks/helpdesk.js';
import type { Attachment, Helpdesks } from '../../connectors/helpdesks/helpdesk.js';
import { Database } from '../../platform/database/database.js';
import { fetchImage } from './fetch-image.js';
import type { Image } from './fetch-image.js';

/** A customer's photos, fetched by the server so that their host learns nothing of whoever looks. None is stored. */
@Injectable()
export class Photos {
  constructor(
    private readonly database: Database,
    @Inject(HELPDESKS) private readonly helpdesks: Helpdesks,
  ) {}

  /** Nothing, unless that attachment can be fetched and is a raster image. */
  async of(ticketId: string, messageId: string, index: number): Promise<Image | undefined> {
    const [row] = await this.database.query<{ helpdesk: string; attachments: Attachment[] }>(
      `select helpdesk, attachments from messages m join tickets t on t.id = m.ticket_id
       where t.id = $1 and m.id::text = $2`,
      [ticketId, messageId],
    );
    const url = row?.attachments[index]?.url;
    if (!url) return undefined;
    const helpdesk = this.helpdesks.get(row.helpdesk);
    const own = helpdesk?.style === 'api' ? helpdesk.settings.url : helpdesk?.url;
    return fetchImage(url, { trusted: own && new URL(own).origin });
  }
}
