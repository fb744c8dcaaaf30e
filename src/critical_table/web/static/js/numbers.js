// Chances and amounts as the pages write them.

/** Only a certainty shows as 100%, and only the impossible as 0%. */
export function percent(chance, digits = 0) {
  const least = 10 ** -digits;
  if (chance > 0 && chance * 100 < least) return `<${least.toFixed(digits)}%`;
  if (chance < 1 && chance * 100 > 100 - least) return `>${(100 - least).toFixed(digits)}%`;
  return `${(chance * 100).toFixed(chance % 1 ? digits : 0)}%`;
}

export function figure(number, digits = 2) {
  return number.toLocaleString("en", { maximumFractionDigits: digits });
}
