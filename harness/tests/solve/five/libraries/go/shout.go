package shout

func Shout(word string) string { return word + "!" }
