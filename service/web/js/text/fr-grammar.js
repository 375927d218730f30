/** @param {string} name */
export const of = (name) => (/^[aeiouàâéèêîôû]/i.test(name) ? `d’${name}` : `de ${name}`);
