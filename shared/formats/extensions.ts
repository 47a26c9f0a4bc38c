/** The endings of Halfpoint's own files. */
export const PACKET_EXTENSION = 'hppacket';
export const RETURN_EXTENSION = 'hpreturn';
