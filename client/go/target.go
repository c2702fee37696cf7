package sessiondb

import (
	"net"
	"net/netip"
	"net/url"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"google.golang.org/grpc/codes"
)

// Linux takes 107 bytes and macOS about 103.
const maxSocketPathBytes = 100

var hostAndPort = regexp.MustCompile(`^([\w.-]+|\[[0-9a-fA-F:.]+\]):[0-9]{1,5}$`)

type address struct {
	forGRPC string
	isLocal bool
}

func parseTarget(target string) (addresses []address, secure bool, err error) {
	if path, ok := strings.CutPrefix(target, "unix:"); ok {
		socket, err := parseSocket(strings.TrimPrefix(path, "//"))
		return []address{socket}, false, err
	}
	scheme, servers, _ := strings.Cut(target, "://")
	if scheme != "grpc" && scheme != "grpcs" {
		return nil, false, notATarget()
	}
	for server := range strings.SplitSeq(strings.TrimSuffix(servers, "/"), ",") {
		host, port, _ := net.SplitHostPort(server)
		if _, err := strconv.ParseUint(port, 10, 16); err != nil || !hostAndPort.MatchString(server) {
			return nil, false, notATarget()
		}
		ip, _ := netip.ParseAddr(host)
		isLocal := host == "localhost" || ip.IsLoopback()
		addresses = append(addresses, address{"passthrough:///" + server, isLocal})
	}
	return addresses, scheme == "grpcs", nil
}

func parseSocket(path string) (address, error) {
	absolute, err := filepath.Abs(path)
	if err != nil || path == "" {
		return address{}, notATarget()
	}
	if len(absolute) > maxSocketPathBytes {
		return address{}, newError(codes.InvalidArgument, "INVALID_TARGET",
			"The socket path %q is over %d bytes, which the system does not allow. Choose a shorter one.",
			absolute, maxSocketPathBytes)
	}
	// gRPC reads it as a URI.
	return address{(&url.URL{Scheme: "unix", Path: absolute}).String(), true}, nil
}

// The target is not echoed, as it may hold a password.
func notATarget() error {
	return newError(codes.InvalidArgument, "INVALID_TARGET",
		"The target is not a server's address. Give unix:PATH, grpc://HOST:PORT or grpcs://HOST:PORT. "+
			"To reach a folder, run `sessiondb serve` on it.")
}

func adviceOn(unreachable string) string {
	const advice = "Check that `sessiondb serve` is running there"
	switch scheme, _, _ := strings.Cut(unreachable, ":"); scheme {
	case "grpcs":
		return advice + " with TLS, and that WithTLS has its CA and any client certificate that it wants."
	case "grpc":
		return advice + ". If it has TLS, use grpcs://."
	}
	return advice + "."
}
