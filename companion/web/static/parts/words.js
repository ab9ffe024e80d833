// Numbers and lists as text.
export const capital = (text) => text.replace(/^./, (first) => first.toUpperCase());
export const sentence = (phrases) => (phrases.length ? `${capital(phrases.join("; "))}.` : "");
export const percent = (share) => `${Math.round(share * 100)}%`;
export const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;
export const listed = (words) => new Intl.ListFormat("en-GB").format(words);
export const signed = (number) => `${number < 0 ? "−" : "+"}${Math.abs(number)}`;
