package cause

import (
	"fmt"
	"strings"
	"time"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
	"k8s.io/apimachinery/pkg/util/duration"
	"k8s.io/apimachinery/pkg/util/json"
)

// native turns a CEL value into the Go values that JSON decodes to, plus time.Time and time.Duration.
func native(value ref.Val) any {
	switch value := value.(type) {
	case types.Null:
		return nil
	case *types.Optional:
		if !value.HasValue() {
			return nil
		}
		return native(value.GetValue())
	case traits.Mapper:
		if fields, fromCluster := value.Value().(map[string]any); fromCluster {
			return fields
		}
		fields := map[string]any{}
		for keys := value.Iterator(); keys.HasNext() == types.True; {
			key := keys.Next()
			fields[fmt.Sprint(key.Value())] = native(value.Get(key))
		}
		return fields
	case traits.Lister:
		items := []any{}
		for iterator := value.Iterator(); iterator.HasNext() == types.True; {
			items = append(items, native(iterator.Next()))
		}
		return items
	default:
		return value.Value()
	}
}

// asList takes one value as a list of one, and nothing as a list of none.
func asList(value any) []any {
	switch value := value.(type) {
	case nil:
		return nil
	case []any:
		return value
	default:
		return []any{value}
	}
}

// asText writes a value as kubectl would in a table.
func asText(value any) string {
	switch value := value.(type) {
	case nil:
		return ""
	case string:
		return value
	case time.Time:
		return value.UTC().Format(time.RFC3339)
	case time.Duration:
		return duration.HumanDuration(value)
	case []any:
		texts := make([]string, len(value))
		for i, item := range value {
			texts[i] = asText(item)
		}
		return strings.Join(texts, ", ")
	}
	if encoded, err := json.Marshal(value); err == nil {
		return string(encoded)
	}
	return fmt.Sprint(value)
}

func asNumber(value any) float64 {
	switch value := value.(type) {
	case int64:
		return float64(value)
	case uint64:
		return float64(value)
	case float64:
		return value
	default:
		return 0
	}
}
