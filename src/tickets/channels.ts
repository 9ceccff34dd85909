/** The two pause switches: for writes to the shop, and for writes to a helpdesk. */
export const ACTIONS_CHANNEL = 'actions';
export const REPLIES_CHANNEL = 'replies';
export const CHANNELS = [ACTIONS_CHANNEL, REPLIES_CHANNEL] as const;
