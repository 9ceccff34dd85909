import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { IsBoolean, IsIn, IsOptional } from 'class-validator';
import { ROLES, type Role } from '../accounts/roles.js';
import { Text } from './inputs.js';

export class SignInBody {
  @Text("The account's name.", 200)
  name!: string;

  @Text('Its password.', 500)
  password!: string;
}

export class PasswordBody {
  @Text('The password until now, if there is one.', 500, false)
  current?: string;

  @Text('At least 12 characters.', 500)
  password!: string;
}

export class LinkBody {
  @Text('What follows the # in the link.', 200)
  secret!: string;
}

export class RedeemBody extends LinkBody {
  @Text('For the first admin.', 200, false)
  name?: string;

  @Text('At least 12 characters.', 500, false)
  password?: string;
}

export class NameAndRoleBody {
  @Text('Letters of any script, digits and . _ @ + -', 200)
  name!: string;

  @ApiProperty({ enum: ROLES })
  @IsIn(ROLES)
  role!: Role;
}

export class AccountChangeBody {
  @ApiPropertyOptional({ enum: ROLES })
  @IsOptional()
  @IsIn(ROLES)
  role?: Role;

  @ApiPropertyOptional()
  @IsOptional()
  @IsBoolean()
  disabled?: boolean;
}
