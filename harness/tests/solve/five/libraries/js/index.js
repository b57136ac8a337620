module.exports = (word) => `${word}!`;
