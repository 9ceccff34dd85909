import { applyDecorators, NotFoundException, Param, ParseUUIDPipe } from '@nestjs/common';
import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { Type } from 'class-transformer';
import { IsIn, IsInt, IsOptional, IsString, Matches, Max, MaxLength, Min, ValidateIf } from 'class-validator';
import { APPROVAL_STATUSES, type ApprovalStatus } from '../harness/approvals/approval.js';

export const Id = () =>
  Param('id', new ParseUUIDPipe({ exceptionFactory: () => new NotFoundException('Nothing has that id.') }));

const Text = (description: string, maxLength: number, required = true) =>
  applyDecorators(
    ApiProperty({ description, maxLength, required, type: String }),
    ValidateIf((_, value) => required || (value !== undefined && value !== null)),
    IsString(),
    Matches(/\S/, { message: '$property must not be blank' }),
    MaxLength(maxLength),
  );

export class PageQuery {
  @ApiPropertyOptional({ type: 'integer', default: 50, minimum: 1, maximum: 200 })
  @Type(() => Number)
  @IsInt()
  @Min(1)
  @Max(200)
  limit = 50;

  @ApiPropertyOptional({ description: 'The next of the page before.' })
  @IsOptional()
  @Matches(/^\d{1,18}$/, { message: 'cursor must be the next of an earlier page' })
  cursor?: string;
}

export class ReviewQuery extends PageQuery {
  @ApiPropertyOptional({ enum: APPROVAL_STATUSES })
  @IsOptional()
  @IsIn(APPROVAL_STATUSES)
  status?: ApprovalStatus;
}

export class ApproveBody {
  @Text('Sent in place of the draft.', 20_000, false)
  text?: string;
}

export class RedraftBody {
  @Text('What the next draft should do differently.', 2000)
  instruction!: string;
}

export class RejectBody {
  @Text('For the colleague who gets the ticket.', 2000)
  reason!: string;
}

export class SettleBody {
  @ApiProperty({ enum: ['succeeded', 'failed'], description: 'What the shop or the helpdesk shows.' })
  @IsIn(['succeeded', 'failed'])
  outcome!: 'succeeded' | 'failed';
}
