import { Body, Controller, Get, HttpCode, Post } from '@nestjs/common';
import { IsOptional, IsUUID, Matches } from 'class-validator';
import { ArticleDesk } from '../features/studio/article-desk.js';
import { Gaps } from '../features/studio/gaps.js';
import type { Principal } from '../platform/call-context.js';
import { storable } from '../platform/text.js';
import { Caller, Needs } from './access.js';
import { Text } from './inputs.js';
import { Documented } from './openapi.js';
import { unlessRefused } from './problems.js';

const PROBLEMS = { 409: 'Someone else has changed the article.' };
const Printable = () => Matches(/^\P{Cc}*$/u, { message: '$property must be printable' });

class ArticleBody {
  @Text('Of the article to change. Left out, it is a new one.', 1000, false)
  @Printable()
  name?: string;

  @Text('The version that was read, if it has one.', 36, false)
  @IsOptional()
  @IsUUID()
  version?: string;

  @Text('It is searched with the text.', 300)
  title!: string;

  @Text('Plain text. A line that starts with "# " is a heading.', 100_000)
  text!: string;

  @Text('The knowledge gap that it answers.', 1000, false)
  question?: string;
}

class RemovalBody {
  @Text('Of a written article.', 1000)
  @Printable()
  name!: string;

  @Text('The version that was read.', 36)
  @IsUUID()
  version!: string;
}

class GapBody {
  @Text('As the insights give it.', 1000)
  question!: string;
}

@Controller('v1/articles')
@Needs('lead')
export class ArticlesController {
  constructor(
    private readonly desk: ArticleDesk,
    private readonly gaps: Gaps,
  ) {}

  @Get()
  @Documented({ summary: 'The help articles, of the folder and of the dashboard', returns: 'Articles' })
  async list() {
    return { items: await this.desk.list() };
  }

  @Post()
  @HttpCode(200)
  @Documented({ summary: 'Write or change an article', returns: 'SavedArticle', problems: PROBLEMS })
  async save(@Body() body: ArticleBody, @Caller() by: Principal) {
    return unlessRefused(await this.desk.save(body, by.id));
  }

  @Post('remove')
  @HttpCode(204)
  @Documented({ summary: 'Remove a written article', status: 204, problems: PROBLEMS })
  async remove(@Body() { name, version }: RemovalBody, @Caller() by: Principal) {
    unlessRefused(await this.desk.remove(name, version, by.id));
  }

  // A customer's words stay out of the URL, and so out of a proxy's log.
  @Post('start')
  @HttpCode(200)
  @Documented({ summary: "A colleague's reply to a knowledge gap, to start an article from", returns: 'GapStart' })
  async start(@Body() { question }: GapBody) {
    return { reply: await this.gaps.replyTo(storable(question)) };
  }
}
