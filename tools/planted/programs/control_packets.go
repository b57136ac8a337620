package main

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/pion/rtcp"
)

const maxDatagramBytes = 512

// checkKinds refuses the packets whose own counts, and not their size, set the library's work.
func checkKinds(datagram []byte) error {
	for at := 0; at+4 <= len(datagram); at += 4 + 4*int(binary.BigEndian.Uint16(datagram[at+2:])) {
		format, kind := datagram[at]&0x1f, rtcp.PacketType(datagram[at+1])
		congestion := format == rtcp.FormatTCC || format == rtcp.FormatCCFB
		if kind == rtcp.TypeExtendedReport || kind == rtcp.TypeTransportSpecificFeedback && congestion {
			return errors.New("extended reports and congestion feedback are not supported")
		}
	}
	return nil
}

// solveInput reads a datagram of RTCP packets, and writes each packet's type and fields.
func solveInput(input []byte) (output []byte, err error) {
	if len(input) > maxDatagramBytes {
		return nil, errors.New("the datagram is too long")
	}
	if err := checkKinds(input); err != nil {
		return nil, err
	}
	// The library reads past the end of some packets that are cut short.
	defer func() {
		if recover() != nil {
			output, err = nil, errors.New("a packet is cut short")
		}
	}()
	packets, err := rtcp.Unmarshal(slices.Clip(input))
	if err != nil {
		return nil, err
	}
	for _, packet := range packets {
		fields, err := json.Marshal(packet)
		if err != nil {
			return nil, err
		}
		output = fmt.Appendf(output, "%T %s\n", packet, fields)
		if nack, ok := packet.(*rtcp.TransportLayerNack); ok {
			for _, pair := range nack.Nacks {
				output = fmt.Appendln(output, "lost", pair.PacketList())
			}
		}
	}
	return output, nil
}
