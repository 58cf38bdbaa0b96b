/** Whether the page is in another's frame, which may forbid scrolling and downloads. */
export const IS_FRAMED = window.self !== window.top;
