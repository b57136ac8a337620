package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/sosodev/duration"
)

const (
	maxPeriodBytes = 256
	// A time.Duration holds 292 years. Beyond that, Go's conversion differs between processors.
	maxPeriodDays = 250 * 365
)

// solveInput reads an ISO 8601 duration, and writes it as read, as a Go duration, and with each
// unit carried into the larger ones.
func solveInput(input []byte) ([]byte, error) {
	if len(input) > maxPeriodBytes {
		return nil, errors.New("the input is too large")
	}
	period, err := duration.Parse(strings.TrimSpace(string(input)))
	if err != nil {
		return nil, err
	}
	days := period.Years*365 + period.Months*31 + period.Weeks*7 + period.Days
	hours := period.Hours + period.Minutes/60 + period.Seconds/3600
	if days+hours/24 > maxPeriodDays {
		return nil, errors.New("the duration is too long")
	}
	length := period.ToTimeDuration()
	return fmt.Appendln(nil, period, "is", length, "or", duration.Format(length)), nil
}
