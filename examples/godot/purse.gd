extends Node

var coins = 0
