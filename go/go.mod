module gamedp

go 1.22
