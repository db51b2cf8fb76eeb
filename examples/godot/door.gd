extends Area2D

signal opened(coins)

export var price = 0


func _ready():
	connect("body_entered", self, "_on_body_entered")


func _on_body_entered(body):
	if body.name == "Player" and Purse.coins >= price:
		emit_signal("opened", Purse.coins)
		get_tree().change_scene("res://toll.tscn")
