/** The start of a report's period, in SQL. $1 is the time zone, and $2 the number of days, today included. */
export const PERIOD_START = `((now() at time zone $1)::date - ($2::int - 1))::timestamp at time zone $1`;
