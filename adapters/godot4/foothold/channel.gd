# Lines of JSON over TCP. Reading blocks, which is what holds the game still between requests.
extends RefCounted

var peer = StreamPeerTCP.new()
var lines = []
var unfinished = PackedByteArray()


# Returns what is wrong, if anything.
func open():
	var port = int(OS.get_environment("FOOTHOLD_PORT"))
	if port == 0:
		return 'This script is for Foothold to run: foothold route --game "COMMAND".'
	peer.connect_to_host("127.0.0.1", port)
	while peer.get_status() == StreamPeerTCP.STATUS_CONNECTING:
		OS.delay_msec(1)
		peer.poll()
	if peer.get_status() != StreamPeerTCP.STATUS_CONNECTED:
		return "Nothing listens at port %d." % port
	peer.set_no_delay(true)
	return ""


func send(message):
	peer.put_data((JSON.stringify(message) + "\n").to_utf8_buffer())


# The next request, or null once the channel has closed.
func receive():
	while lines.is_empty():
		var read = peer.get_data(max(1, peer.get_available_bytes()))
		if read[0] != OK:
			return null
		unfinished.append_array(read[1])
		if unfinished[-1] == 10:
			lines = Array(unfinished.get_string_from_utf8().split("\n", false))
			unfinished = PackedByteArray()
	return JSON.parse_string(lines.pop_front())
