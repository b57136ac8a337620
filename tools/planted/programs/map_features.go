package main

import (
	"encoding/json"
	"errors"

	geojson "github.com/paulmach/go.geojson"
)

const maxDocumentBytes = 4096

// solveInput reads a GeoJSON geometry, feature or collection of features, and writes it again.
func solveInput(input []byte) ([]byte, error) {
	if len(input) > maxDocumentBytes {
		return nil, errors.New("the document is too large")
	}
	var head struct{ Type string }
	err := json.Unmarshal(input, &head)
	if err != nil {
		return nil, err
	}
	var object json.Marshaler
	switch head.Type {
	case "FeatureCollection":
		object, err = geojson.UnmarshalFeatureCollection(input)
	case "Feature":
		object, err = geojson.UnmarshalFeature(input)
	default:
		object, err = geojson.UnmarshalGeometry(input)
	}
	if err != nil {
		return nil, err
	}
	output, err := object.MarshalJSON()
	if err != nil {
		return nil, err
	}
	return append(output, '\n'), nil
}
